"""The organization's servers as the desktop knows them: remote engines of one kind."""

from assistant.model.errors import InputError
from assistant.model.organization import SERVER_KIND
from assistant.model.remote import RemoteEngine
from assistant.store.remotes import find_remote, insist_on_offered, remote_engines

KIND = SERVER_KIND


def servers() -> list[RemoteEngine]:
    return [engine for engine in remote_engines() if engine.kind == KIND]


def chosen_server(name: str | None) -> RemoteEngine:
    """The name may be left out where there is only one."""
    known = servers()
    if not (name and find_remote(name)):
        insist_on_offered(name or "")
    if not known and not name:
        raise InputError("No server is known. Connect to one first.")
    if not name and len(known) > 1:
        names = ", ".join(server.name for server in known)
        raise InputError(f"Say which server is meant (--server): {names}.")
    server = find_remote(name) if name else known[0]
    if not server or server.kind != KIND:
        raise InputError(f"No Foreword server is called “{name}”. Connect to it first.")
    if not server.inside:
        raise InputError(
            f"“{server.name}” is not marked as inside the organization, so nothing is shared "
            "with it. Connect to it as the organization's server."
        )
    return server
