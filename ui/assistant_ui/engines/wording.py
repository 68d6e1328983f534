"""How the window speaks of a remote engine, wherever it names one."""

from functools import partial

from PySide6.QtCore import QCoreApplication

from assistant.model.remote import Objection, RemoteEngine

tr = partial(QCoreApplication.translate, "Engines")


def place(engine: RemoteEngine) -> str:
    return tr("Inside") if engine.inside else tr("Outside")


def named(engine: RemoteEngine) -> str:
    wording = (
        tr("{}, inside the organization") if engine.inside else tr("{}, outside the organization")
    )
    return wording.format(engine.name)


def rule(engine: RemoteEngine) -> str:
    if engine.inside:
        return tr("Text goes to {}, which is inside the organization.").format(engine.host)
    return tr(
        "Text goes to {}, outside the organization, once you have agreed for the project. "
        "Confidential projects and memories never do."
    ).format(engine.host)


def objected(engine: RemoteEngine, objection: Objection) -> str:
    return {
        Objection.UNASKED: tr(
            "{0} is outside the organization. To draft, it needs this project’s text, and may be "
            "given its answers, terms and matches. May they go to {1}?"
        ),
        Objection.CONFIDENTIAL: tr(
            "This project is confidential, so none of its text goes to {0}, which is outside "
            "the organization."
        ),
        Objection.CONFIDENTIAL_MEMORY: tr(
            "This project’s segments are stored in a confidential memory, so none goes to {0}, "
            "which is outside the organization."
        ),
        Objection.FORBIDDEN: tr("This project forbids machine translation."),
    }[objection].format(engine.name, engine.host)
