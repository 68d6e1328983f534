"""The rules on confidential text. Every request for a remote engine passes here as it leaves."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.model.draft import ConstraintKind
from assistant.model.errors import InputError
from assistant.model.remote import Clearance, Objection, RemoteEngine
from assistant.mt.engine import Request
from assistant.store.remotes import find_remote, insist_on_offered

# Which memory one of these came from is not known, so they are applied on this machine.
_FROM_MEMORIES = (ConstraintKind.MEMORY, ConstraintKind.QUOTATION)

_MESSAGES = {
    Objection.FORBIDDEN: "This project forbids machine translation, so {name} is not used.",
    Objection.CONFIDENTIAL: "This project is confidential, and {name} is outside your "
    "organization. Nothing was sent. Choose another engine.",
    Objection.CONFIDENTIAL_MEMORY: "This text belongs to a confidential memory, and {name} is "
    "outside your organization. Nothing was sent. Choose another engine, or another memory.",
    Objection.UNASKED: "{name} is outside your organization, so nothing was sent. To let this "
    "text go to it, agree in the window or name it with --engine.",
}


def objection(engine: RemoteEngine | None, clearance: Clearance) -> Objection | None:
    """To giving the text to this engine, or with None to the embedded one."""
    if clearance.forbids_mt:
        return Objection.FORBIDDEN
    if engine is None or engine.inside:
        return None
    if clearance.is_confidential:
        return Objection.CONFIDENTIAL
    if any(_confidentiality().get(name) for name in clearance.memories):
        return Objection.CONFIDENTIAL_MEMORY
    return None if engine.url in clearance.consents else Objection.UNASKED


def insist(name: str, engine: RemoteEngine | None, clearance: Clearance) -> None:
    if found := objection(engine, clearance):
        raise InputError(_MESSAGES[found].format(name=name))


def cleared(
    engine: RemoteEngine, clearance: Clearance, requests: Sequence[Request]
) -> list[Request]:
    """As much of each as may go, by the library as it is now: engines stay open for hours."""
    now = find_remote(engine.name)
    if now is None or now.url != engine.url:
        insist_on_offered(engine.name)
        raise InputError(f"{engine.name} has been changed or removed. Try again.")
    insist(now.name, now, clearance)
    if now.inside:
        return list(requests)
    if any(request.prefix is not None for request in requests):  # it may be any memory's match
        raise InputError(f"{now.name} is outside your organization, and is not told what you type.")
    is_confidential = _confidentiality()
    return [
        replace(
            request,
            constraints=tuple(c for c in request.constraints if c.kind not in _FROM_MEMORIES),
            free=None,  # what was learned has been written into it
            precedents=tuple(
                p for p in request.precedents if not is_confidential.get(p.memory, True)
            ),
        )
        for request in requests
    ]


def _confidentiality() -> dict[str, bool]:
    from assistant.store.library import Library  # slow to import, and most engines are not remote

    with Library.open() as library:
        return {memory.name: memory.confidential for memory in library.memories()}
