"""What an organization has preset for everybody on a machine, and what it has locked."""

from dataclasses import dataclass
from pathlib import Path

from assistant.model.errors import InputError
from assistant.model.remote import RemoteEngine
from assistant.model.sharing import Sort

SERVER_KIND = "foreword"


@dataclass(frozen=True, slots=True)
class Organization:
    """With no settings file, nothing is preset and everything is allowed."""

    path: Path | None = None
    fault: str = ""  # of the file; then no text leaves the machine, and work goes on

    server: RemoteEngine | None = None
    subscriptions: tuple[tuple[Sort, str], ...] = ()
    archive: bool | None = None
    locks_server: bool = False

    sources: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    locks_languages: bool = False

    engine: str | None = None  # for new projects
    remotes: tuple[RemoteEngine, ...] = ()  # the server among them
    inside: tuple[str, ...] | None = None  # patterns of the hosts that a user may mark so
    locks_engines: bool = False

    model_folder: Path | None = None
    models: tuple[str, ...] = ("*",)  # patterns of those that are allowed
    locks_models: bool = False

    def remote_named(self, name: str) -> RemoteEngine | None:
        return next((e for e in self.remotes if e.name.casefold() == name.casefold()), None)

    def locks(self, engine: RemoteEngine) -> bool:
        """Whether the user may not have an engine of their own with this name and kind."""
        preset = self.remote_named(engine.name)
        is_server = engine.kind == SERVER_KIND or (preset is not None and preset == self.server)
        return self.locks_engines or (self.locks_server and is_server)

    def refusal(self, rule: str) -> InputError:
        return InputError(self.fault or f"{rule} This is set by your organization: ask support.")
