"""Feedback that comes through the server. Filtering it may load a model, so a helper does that."""

from collections.abc import Sequence

from assistant.model.feedback import Feedback, Received
from assistant.workflow.worker import Bench

ORIGIN = "server"


def take_in(bench: Bench, items: Sequence[Feedback]) -> Received:
    from assistant.workflow.feedback.feedback import receive

    return receive(items, ORIGIN)
