"""What the organization has set for this machine, and the lock on languages."""

from assistant.language.languages import language_name, same_language
from assistant.model.document import LanguagePair
from assistant.store.organization import organization

__all__ = ["insist_on_languages", "is_among", "organization"]


def is_among(language: str, listed: tuple[str, ...]) -> bool:
    return any(same_language(language, each) for each in listed)


def insist_on_languages(languages: LanguagePair) -> None:
    """Of a new project. One that exists always opens: it is somebody's work."""
    if not (rules := organization()).locks_languages:
        return
    source, target = languages
    if rules.sources and not is_among(source, rules.sources):
        raise rules.refusal(f"Projects are from these languages only: {_names(rules.sources)}.")
    if rules.targets and not is_among(target, rules.targets):
        raise rules.refusal(f"Projects are into these languages only: {_names(rules.targets)}.")


def _names(languages: tuple[str, ...]) -> str:
    return ", ".join(map(language_name, languages))
