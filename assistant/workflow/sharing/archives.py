"""The servers whose archive is searched: their reference documents, and memories not copied."""

from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.store.organization import organization
from assistant.store.settings import load_settings, save_settings
from assistant.workflow.sharing.servers import chosen_server

_ARCHIVE = "archive"  # among what the user has declined


def archives() -> tuple[str, ...]:
    """None while the settings cannot be read, which whatever needs them more will say."""
    try:
        settings, rules = load_settings(), organization()
    except InputError:
        return ()
    if not rules.server or rules.archive is None:
        return tuple(settings.archives)
    name = rules.server.name
    if rules.locks_server:
        return (name,) if rules.archive else ()
    is_preset = rules.archive and _ARCHIVE not in settings.declined
    return tuple(dict.fromkeys([*settings.archives, *[name] * is_preset]))


def is_locked() -> bool:
    return organization().locks_server and organization().archive is not None


def use_archive(server: str | None, is_used: bool) -> str:
    """The server's name."""
    settings, rules = load_settings(), organization()
    if is_locked():
        raise rules.refusal("The search of the archive cannot be turned on or off.")
    if is_used or server not in settings.archives:  # one may be dropped after its server is gone
        server = chosen_server(server).name
    assert server
    settings.archives = [name for name in settings.archives if name != server] + [server] * is_used
    if rules.archive and rules.server and rules.server.name == server and not is_used:
        settings.declined = sorted({*settings.declined, _ARCHIVE})
    save_settings(settings)
    return server


def archives_for(sharing: Sharing) -> tuple[str, ...]:
    """The one place that decides whether a project's text may go to them."""
    return () if sharing.confidential else archives()
