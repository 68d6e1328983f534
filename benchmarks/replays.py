"""What the replays of public documents share."""

from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train


def lexicon_of(rows: list[dict[str, str]]) -> Lexicon:
    train(lexicon := Lexicon(), ((row["source"], row["target"]) for row in rows))
    return lexicon
