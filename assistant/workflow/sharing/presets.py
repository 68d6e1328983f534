"""The subscriptions and the archive that the organization has preset. Unless it has locked them,
a user may give them up."""

from collections.abc import Iterable

from assistant.model.sharing import Sort, Subscription
from assistant.store.organization import organization
from assistant.store.settings import load_settings, save_settings


def is_locked(held: Subscription) -> bool:
    return organization().locks_server and _key(held) in _preset()


def missing(held: Iterable[Subscription]) -> list[tuple[Sort, str]]:
    """Those that the next sync takes up."""
    if not (preset := _preset()):
        return []
    had = {*map(_key, held), *(() if organization().locks_server else load_settings().declined)}
    return [wanted for key, wanted in preset.items() if key not in had]


def give_up(held: Subscription) -> None:
    if is_locked(held) or organization().fault:
        raise organization().refusal(f"The subscription to “{held.remote_name}” cannot be ended.")
    if (key := _key(held)) in _preset():
        settings = load_settings()
        settings.declined = sorted({*settings.declined, key})
        save_settings(settings)


def _preset() -> dict[str, tuple[Sort, str]]:
    rules = organization()
    server = rules.server.name if rules.server else ""
    return {
        f"{server}/{sort}/{name}".casefold(): (sort, name) for sort, name in rules.subscriptions
    }


def _key(held: Subscription) -> str:
    return f"{held.server}/{held.sort}/{held.remote_name}".casefold()
