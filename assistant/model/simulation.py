"""The ways of working that a replay compares."""

from enum import StrEnum
from typing import NamedTuple

BUDGETS = (0.25, 0.5, 1.0, 2.0, 5.0)  # keystrokes a segment


class Strategy(StrEnum):
    BASELINE = "baseline"  # the drafts before anything is asked or settled
    MEMORY = "memory"  # what the memory settles, for no key at all
    PLANNER = "planner"  # Foreword's questions, from there on
    SPLICED = "spliced"  # the same answers, written into the drafts without redoing them
    ADAPTIVE = "adaptive"  # each segment is drafted with the corrections to those before it
    ADAPTIVE_PLANNER = "adaptive-planner"  # the same, after the questions
    WORDS = "words"  # the riskiest words of each sentence, answered for that sentence alone
    PHRASES = "phrases"
    CHUNKS = "chunks"
    ORACLE = "oracle"  # words that the reference shows to be difficult
    EASY = "easy"
    RANDOM = "random"
    POST_EDITING = "post-editing"  # by the paper's rule: the dearest correction first
    IDEAL_EDITOR = "ideal-editor"  # at the average rate of an editor who wastes no key


class Point(NamedTuple):
    strategy: Strategy
    keystrokes: float  # a segment
    ter: float  # in percent
    gain: float | None  # word edits saved for a key, as a multiple of the ideal editor's
