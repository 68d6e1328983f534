"""Logging a fault without its message, which may quote a user's text."""

import logging
import traceback

log = logging.getLogger("foreword.server")

UNEXPECTED = "The server met an unexpected fault. Its log tells support where."


def log_fault(error: BaseException) -> None:
    places = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s at:\n%s", type(error).__name__, places.rstrip())
