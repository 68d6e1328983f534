"""The core's values in the user's words."""

from collections.abc import Iterable

from PySide6.QtCore import QCoreApplication, QDate, QLocale, Qt

from assistant.model.document import LanguagePair
from assistant.model.question import Candidate, Provenance, Reason, Risk
from assistant.model.segment import Origin, Segment, Status
from assistant.model.term import TermStatus
from assistant.workflow import preferences
from assistant_ui.translation import is_singular, spoken


def figure(number: float, decimals: int = 0) -> str:
    locale = QLocale()
    locale.setNumberOptions(QLocale.NumberOption.DefaultNumberOptions)
    return locale.toString(float(number), "f", decimals)


def percent(share: float) -> str:
    return QCoreApplication.translate("Wording", "{}%").format(figure(100 * share))


def quoted(*phrases: str) -> str:
    return ", ".join(map(QCoreApplication.translate("Wording", "“{}”").format, phrases))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def language_word(tag: str) -> str:
    """As it is written within a sentence, where French gives it no capital."""
    return preferences.language_name(tag, spoken())


def language_name(tag: str) -> str:
    word = language_word(tag)
    return word if word == tag else capitalised(word)


def language_list(tags: Iterable[str]) -> str:
    return capitalised(", ".join(map(language_word, tags)))


def day(stamp: str) -> str:
    """The date with which an ISO time begins."""
    return QLocale().toString(QDate.fromString(stamp[:10], Qt.DateFormat.ISODate), "d MMM yyyy")


def counted(number: int, one: str, many: str, *others: str) -> str:
    return (one if is_singular(number) else many).format(figure(number), *others)


def pair_name(languages: LanguagePair) -> str:
    return QCoreApplication.translate("Wording", "{} to {}").format(*map(language_word, languages))


def reason_name(reason: Reason) -> str:
    return {
        Reason.UNKNOWN: QCoreApplication.translate("Wording", "Unknown word"),
        Reason.COPIED: QCoreApplication.translate("Wording", "Left untranslated"),
        Reason.INCONSISTENT: QCoreApplication.translate("Wording", "Translated in different ways"),
        Reason.UNSURE: QCoreApplication.translate("Wording", "The engine is unsure"),
        Reason.TERM: QCoreApplication.translate("Wording", "The draft lacks the term"),
        Reason.OMITTED: QCoreApplication.translate("Wording", "Seems left out"),
        Reason.MEMORY: QCoreApplication.translate("Wording", "The memory says otherwise"),
        Reason.CORRECTED: QCoreApplication.translate("Wording", "Often corrected before"),
        Reason.NEW: QCoreApplication.translate("Wording", "New to the memory"),
        Reason.COMPOUND: QCoreApplication.translate("Wording", "Long compound"),
        Reason.SENSES: QCoreApplication.translate("Wording", "Several senses"),
        Reason.ANSWERED: QCoreApplication.translate("Wording", "You corrected this before"),
        Reason.TWICE: QCoreApplication.translate("Wording", "Corrected more than once"),
        Reason.CHOICE: QCoreApplication.translate("Wording", "The termbase offers a choice"),
        Reason.REWORDED: QCoreApplication.translate("Wording", "Often reworded"),
        Reason.NEGATED_QUOTATION: QCoreApplication.translate(
            "Wording", "Quotation, with a negation changed"
        ),
        Reason.CHANGED_QUOTATION: QCoreApplication.translate("Wording", "Changed quotation"),
        Reason.SEVERAL_OFFICIALS: QCoreApplication.translate(
            "Wording", "Several official translations"
        ),
        Reason.UNSURE_OFFICIAL: QCoreApplication.translate("Wording", "Official words unsure"),
    }.get(reason, reason.capitalize())


def risk_name(risk: Risk) -> str:
    text = QCoreApplication.translate("Wording", "{} ({} likely to need an edit)")
    return text.format(reason_name(risk.reason), percent(risk.level))


def term_status_name(status: TermStatus) -> str:
    return {
        TermStatus.PREFERRED: QCoreApplication.translate("Wording", "preferred"),
        TermStatus.ADMITTED: QCoreApplication.translate("Wording", "admitted"),
        TermStatus.FORBIDDEN: QCoreApplication.translate("Wording", "forbidden"),
    }[status]


def provenance_name(candidate: Candidate) -> str:
    if candidate.provenance is Provenance.DRAFTS:
        one = QCoreApplication.translate("Wording", "in {} draft")
        return counted(candidate.count, one, QCoreApplication.translate("Wording", "in {} drafts"))
    return {
        Provenance.OFFICIAL: QCoreApplication.translate("Wording", "official, {}×"),
        Provenance.BEFORE_CHANGE: QCoreApplication.translate("Wording", "before the change"),
        Provenance.REPAIRED: QCoreApplication.translate("Wording", "official, repaired"),
        Provenance.TERMBASE: QCoreApplication.translate("Wording", "termbase"),
        Provenance.ANSWERS: QCoreApplication.translate("Wording", "as you answered"),
        Provenance.CORRECTIONS: QCoreApplication.translate("Wording", "as you corrected, {}×"),
        Provenance.MEMORY: QCoreApplication.translate("Wording", "memory, {}×"),
        Provenance.ENGINE: QCoreApplication.translate("Wording", "engine’s alternative"),
        Provenance.OTHER_NUMBER: QCoreApplication.translate("Wording", "other number"),
    }[candidate.provenance].format(figure(candidate.count))


def status_name(segment: Segment) -> str:
    if segment.locked:
        return QCoreApplication.translate("Wording", "Locked")
    if segment.status is Status.CONFIRMED:
        return QCoreApplication.translate("Wording", "Confirmed")
    if segment.target is None or segment.target.is_empty:
        return QCoreApplication.translate("Wording", "Untranslated")
    if segment.score is not None:
        if segment.origin is Origin.QUOTATION:
            return QCoreApplication.translate("Wording", "Quotation")
        if segment.origin is Origin.REPAIRED:
            return QCoreApplication.translate("Wording", "Repaired {}%").format(segment.score)
        return QCoreApplication.translate("Wording", "Match {}%").format(segment.score)
    if segment.status is Status.DRAFT:
        return QCoreApplication.translate("Wording", "Draft")
    if segment.origin is Origin.FILE:
        return QCoreApplication.translate("Wording", "From the file")
    return QCoreApplication.translate("Wording", "Edited")


def origin_name(origin: Origin) -> str:
    return {
        Origin.NONE: "",
        Origin.FILE: QCoreApplication.translate("Wording", "Came with the document"),
        Origin.ENGINE: QCoreApplication.translate("Wording", "Written by the engine"),
        Origin.MEMORY: QCoreApplication.translate("Wording", "An exact match from a memory"),
        Origin.REPAIRED: QCoreApplication.translate("Wording", "A match, repaired by the machine"),
        Origin.QUOTATION: QCoreApplication.translate("Wording", "An official translation, quoted"),
        Origin.TRANSLATOR: QCoreApplication.translate("Wording", "Written by the translator"),
        Origin.REVISER: QCoreApplication.translate("Wording", "Changed by the reviser"),
        Origin.REPETITION: QCoreApplication.translate("Wording", "Taken from a repetition"),
    }[origin]
