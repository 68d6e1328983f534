"""What the window does every few seconds. Where nothing is shared it loads next to nothing."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from assistant.model.errors import EngineError
from assistant.model.sharing import Subscription

if TYPE_CHECKING:
    from assistant.workflow.sharing.syncing import Synced


class Glance(NamedTuple):
    subscriptions: tuple[Subscription, ...] = ()
    archives: tuple[str, ...] = ()
    failures: tuple[EngineError, ...] = ()  # of the last look-up in each
    is_awaiting: bool = False  # a subscription that the organization has preset


def glance(is_due: bool, *, sends: bool, retries: bool) -> "tuple[Glance, Synced | None]":
    """It syncs briefly if that is due, or if changes wait and it `sends` them."""
    from assistant.workflow.sharing import presets
    from assistant.workflow.sharing.archives import archives
    from assistant.workflow.sharing.standing import subscriptions

    held, synced, servers, failures = subscriptions(), None, archives(), []
    is_awaiting = bool(presets.missing(held))
    if (is_due and (held or is_awaiting)) or (sends and any(one.waiting for one in held)):
        from assistant.workflow.sharing import syncing

        if retries:
            syncing.retry_refused()
        with suppress(syncing.Busy):
            synced = syncing.sync(brief=True)
        held = subscriptions()
    if servers:
        from assistant.workflow.sharing import finds

        if synced and not synced.problems:
            for server in {one.server for one in held}.intersection(servers):
                finds.forget_absence(server)
        failures = finds.failures(servers)
    return Glance(tuple(held), servers, tuple(failures), is_awaiting), synced
