"""The organization's settings, and its server. No other engine is asked anything."""

import os
from collections.abc import Iterator
from pathlib import Path

from assistant.model.diagnosis import Said, Verdict
from assistant.model.errors import ForewordError, InputError
from assistant.model.organization import Organization
from assistant.model.remote import Refused, RemoteEngine
from assistant.mt.engines import is_built_in
from assistant.store.organization import machine_file, organization, read_organization
from assistant.workflow.sharing.servers import servers


def settings_file(path: Path | None = None) -> Iterator[Said]:
    rules = read_organization(path) if path else organization()
    if not rules.path:
        yield Verdict.OK, f"There is no {machine_file()}, so nothing is preset or locked."
    elif rules.fault:
        yield Verdict.FAULT, rules.fault
    else:
        yield Verdict.OK, f"{rules.path} is read."
        yield from ((Verdict.OK, told) for told in _described(rules))
        yield from ((Verdict.FAULT, told) for told in _misfits(rules))


def server() -> Iterator[Said]:
    try:
        known = servers()
    except InputError:  # the check of the stores says so
        known = []
    if not known:
        yield Verdict.OK, "None is set."
    for each in known:
        yield from _asked(each)


def _described(rules: Organization) -> Iterator[str]:
    """As it was understood, for its author to compare with what they meant."""
    names = ", ".join(f"{sort} {name}" for sort, name in rules.subscriptions)
    remotes = (f"{e.name} ({'inside' if e.inside else 'outside'})" for e in rules.remotes)
    archive = {True: "on", False: "off", None: ""}[rules.archive]
    server = {"address": rules.server and rules.server.url, "copies": names, "archive": archive}
    languages = {"from": ", ".join(rules.sources), "into": ", ".join(rules.targets)}
    engines = {"default": rules.engine, "remote": ", ".join(remotes)}
    if rules.inside is not None:
        engines["hosts inside"] = ", ".join(rules.inside) or "none"
    allowed = rules.models != ("*",) and (", ".join(rules.models) or "none")
    for section, facts, is_locked in (
        ("Server", server, rules.locks_server),
        ("Languages", languages, rules.locks_languages),
        ("Engines", engines, rules.locks_engines),
        ("Models", {"folder": rules.model_folder, "allowed": allowed}, rules.locks_models),
    ):
        told = [f"{name} {fact}" for name, fact in facts.items() if fact]
        if told or is_locked:
            yield f"{section}, {'locked' if is_locked else 'preset'}: {'; '.join(told) or 'none'}."


def _misfits(rules: Organization) -> Iterator[str]:
    """What only the rest of the program, or this machine, can show to be wrong."""
    from assistant.workflow.engines.registry import tidied

    for engine in rules.remotes:
        try:
            if (url := tidied(engine).url) != engine.url:
                yield f"{engine.name}: write its address as {url}."
        except InputError as error:
            yield f"{engine.name}: {error}"
    if (name := rules.engine) and not (rules.remote_named(name) or is_built_in(name)):
        yield f"The default engine, {name}, is no engine of the file and no model that is allowed."
    if (folder := rules.model_folder) and not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        yield f"The model folder {folder} is not there, or cannot be read."


def _asked(server: RemoteEngine) -> Iterator[Said]:
    from assistant.remote.connection import HASTY
    from assistant.workflow.engines.registry import cautions
    from assistant.workflow.sharing.line import Line

    try:
        with Line(server, HASTY) as line:
            offered = {(offer.sort, offer.name.casefold()) for offer in line.offers()}
    except ForewordError as error:
        yield Verdict.FAULT, _why(server, error)
        return
    yield Verdict.OK, f"{server.url} answers and accepts the token. Offers: {len(offered)}."
    yield from ((Verdict.NOTE, caution) for caution in cautions(server))
    if server == (rules := organization()).server:
        for sort, name in rules.subscriptions:
            if (sort, name.casefold()) not in offered:
                yield Verdict.NOTE, f"The preset {sort} {name} is not offered to this token."


def _why(server: RemoteEngine, error: ForewordError) -> str:
    """An answer's own words are left out, since they could be anything."""
    if isinstance(error, InputError):
        return f"{server.url} was not asked: its token or its certificate file cannot be used."
    if isinstance(error, Refused) and error.status == 401:
        return f"{server.url} answers, but got no token that it accepts."
    if isinstance(error, Refused) and error.status:
        return f"{server.url} answered {error.status}. Check its address, the token and the proxy."
    told, quote, _ = str(error).partition(": “")
    return told.replace(f"{server.name} ({server.host})", server.url) + "." * bool(quote)
