"""What the replays of public documents share."""

from assistant.alignment.aligner import Aligner
from assistant.alignment.lexicon import Lexicon
from assistant.alignment.training import train


def aligner_of(rows: list[dict[str, str]]) -> Aligner:
    train(lexicon := Lexicon(), ((row["source"], row["target"]) for row in rows))
    return Aligner(lexicon)
