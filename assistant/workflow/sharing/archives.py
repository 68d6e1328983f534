"""The servers whose archive is searched: their reference documents, and memories not copied."""

from assistant.model.errors import InputError
from assistant.model.profile import Sharing
from assistant.store.settings import load_settings, save_settings
from assistant.workflow.sharing.servers import chosen_server


def archives() -> tuple[str, ...]:
    """None while the settings cannot be read, which whatever needs them more will say."""
    try:
        return tuple(load_settings().archives)
    except InputError:
        return ()


def use_archive(server: str | None, is_used: bool) -> str:
    """The server's name."""
    settings = load_settings()
    if is_used or server not in settings.archives:  # one may be dropped after its server is gone
        server = chosen_server(server).name
    assert server
    settings.archives = [name for name in settings.archives if name != server] + [server] * is_used
    save_settings(settings)
    return server


def archives_for(sharing: Sharing) -> tuple[str, ...]:
    """The one place that decides whether a project's text may go to them."""
    return () if sharing.confidential else archives()
