"""The servers whose archive is searched: their reference documents, and memories not copied."""

from assistant.model.profile import Sharing
from assistant.model.reference import REFERENCE_MEMORY
from assistant.store.settings import load_settings, save_settings
from assistant.workflow.sharing.servers import chosen_server


def archives() -> list[str]:
    return load_settings().archives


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
    """None for a confidential project. To any other, an archive counts as reference documents."""
    is_wanted = sharing.memories is None or REFERENCE_MEMORY in sharing.memories
    return tuple(archives()) if is_wanted and not sharing.confidential else ()
