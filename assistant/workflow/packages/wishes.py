"""What the sender asks of a package."""

from dataclasses import dataclass
from datetime import date, datetime

from assistant.model.errors import InputError

SHORTEST_PASSPHRASE = 10


@dataclass(frozen=True, slots=True)
class Wishes:
    parts: int = 1
    instructions: str = ""
    deadline: str = ""
    confidential: tuple[str, ...] = ()  # the confidential memories that may go
    may_keep: bool = False
    with_model: bool = False


def check_passphrase(passphrase: str) -> str:
    if len(passphrase) < SHORTEST_PASSPHRASE:
        raise InputError(
            f"A passphrase needs at least {SHORTEST_PASSPHRASE} characters. "
            "A few unrelated words are best."
        )
    return passphrase


def deadline(typed: str) -> str:
    """A time is given the sender's zone, since the other may be in another."""
    try:
        if len(typed := typed.strip()) <= len("2024-05-31"):
            return typed and date.fromisoformat(typed).isoformat()
        moment = datetime.fromisoformat(typed)
        return (moment if moment.tzinfo else moment.astimezone()).isoformat(timespec="minutes")
    except (ValueError, OverflowError, OSError) as error:
        raise InputError(
            f"“{typed}” is not a deadline. Write it as 2024-05-31 or 2024-05-31 17:00."
        ) from error


def is_past(typed: str) -> bool:
    if not (stated := deadline(typed)):
        return False
    moment, now = datetime.fromisoformat(stated), datetime.now().astimezone()
    return moment < now if moment.tzinfo else moment.date() < now.date()
