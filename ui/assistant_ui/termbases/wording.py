"""Termbases in the user's words."""

from PySide6.QtCore import QCoreApplication

from assistant.model.term import DEFAULT_TERMBASE, TermStatus
from assistant.model.term_table import Role
from assistant.workflow.term_exchange import IMPORTABLE
from assistant_ui.library.words import Words


def tr(text: str) -> str:
    return QCoreApplication.translate("Termbases", text)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def status_names() -> dict[TermStatus, str]:
    return dict(zip(TermStatus, (tr("Preferred"), tr("Admitted"), tr("Forbidden")), strict=True))


def parts_of_speech() -> dict[str, str]:
    return {
        "noun": tr("noun"),
        "proper noun": tr("proper noun"),
        "verb": tr("verb"),
        "adjective": tr("adjective"),
        "adverb": tr("adverb"),
    }


def genders() -> dict[str, str]:
    return {"masculine": tr("masculine"), "feminine": tr("feminine"), "neuter": tr("neuter")}


def role_names() -> dict[Role, str]:
    return {
        Role.TERM: tr("Terms"),
        Role.EXACT_TERM: tr("One term, as written"),
        Role.ADMITTED_TERM: tr("Admitted terms"),
        Role.FORBIDDEN_TERM: tr("Forbidden terms"),
        Role.ABBREVIATION: tr("Abbreviations"),
        Role.STATUS: tr("Status"),
        Role.PART_OF_SPEECH: tr("Part of speech"),
        Role.GENDER: tr("Gender"),
        Role.DOMAIN: tr("Domain"),
        Role.DEFINITION: tr("Definition"),
        Role.CONTEXT: tr("Context"),
        Role.SOURCE: tr("Source"),
        Role.NOTE: tr("Note"),
        Role.DO_NOT_TRANSLATE: tr("Do not translate?"),
        Role.TRANSLATABLE: tr("Translate?"),
        Role.IS_FORBIDDEN: tr("Forbidden?"),
        Role.IS_ABBREVIATION: tr("Abbreviation?"),
        Role.CASE_SENSITIVE: tr("Case-sensitive?"),
        Role.LANGUAGE: tr("Language code"),
        Role.CONCEPT: tr("Concept number"),
        Role.FIELD: tr("Custom field"),
        Role.IGNORED: tr("Leave out"),
    }


def page_words() -> Words:
    kinds = tr("Drop a TBX file, a MultiTerm export, an OmegaT glossary or a spreadsheet here.")
    return Words(
        glyph="termbase",
        title=tr("Termbases"),
        default_name=DEFAULT_TERMBASE,
        size=(tr("{} entry"), tr("{} entries")),
        none_yet=(
            tr("The library has no termbase yet"),
            tr("{} The terms that you add while translating are kept here too.").format(kinds),
        ),
        empty=(tr("This termbase is empty"), tr("{} Or add an entry.").format(kinds)),
        no_match=(tr("No entry has such a term"), tr("Try fewer letters, or clear the filter.")),
        import_heading=tr("Import into a termbase"),
        import_kinds=tr("Termbases ({})").format(" ".join(f"*{end}" for end in IMPORTABLE)),
        destination=tr("Into the termbase"),
        new_destination=tr("A new termbase, “{}”"),
        imported=(tr("{} entry imported into “{}”."), tr("{} entries imported into “{}”.")),
        export_heading=tr("Export the termbase"),
        own_format=(tr("TBX (*.tbx)"), "tbx"),
        exported=(tr("{} entry exported to {}."), tr("{} entries exported to {}.")),
        delete=tr("Delete the termbase"),
        goes_with_it=(
            tr("Its {} entry goes with it, for good. Export it first to keep a copy."),
            tr("Its {} entries go with it, for good. Export it first to keep a copy."),
        ),
        delete_stopped=tr("Deleting was stopped. The termbase is whole, or gone."),
        delete_one=(
            tr("Delete this entry?"),
            tr("“{}” goes from the termbase in all its languages. This cannot be undone."),
            tr("Delete the entry"),
        ),
    )
