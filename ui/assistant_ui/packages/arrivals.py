"""A return package that is opened by itself: its project is found, and then takes it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication

from assistant.model.package import Return
from assistant.workflow.packages import importing
from assistant_ui.widgets.dialogs import Message

if TYPE_CHECKING:
    from assistant_ui.window import Window


def welcome_back(window: "Window", returned: Return, path: Path) -> None:
    def take() -> None:
        if window.workspace:
            window.workspace.deliver.packages.take(returned, path.name)

    if window.workspace and importing.belongs(window.workspace.job, returned):
        take()
    elif project := importing.find_project(returned, path):
        window.opener.open_project(project, then=take)
    else:
        text = QCoreApplication.translate(
            "Arrivals",
            "“{}” is the return of a package made from “{}”. Open that project, then import it.",
        )
        heading = QCoreApplication.translate("Arrivals", "Its project is not open")
        Message(window, heading, text.format(path.name, returned.name)).open()
