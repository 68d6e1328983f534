"""From typed text to the hypotheses that a search goes on from."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import regex

from assistant.model.draft import Placement
from assistant.model.text import Span
from assistant.mt.begun import Begun
from assistant.mt.embedded.reading import Written
from assistant.mt.embedded.tokenisers import PLAIN_MARKS
from assistant.mt.embedded.tree import Path, Tree
from assistant.mt.embedded.vocabulary import Vocabulary

_LAST_WORD = regex.compile(r"(?r)\s*(\S*)\Z")
_LONGEST_PIECE = 18  # characters
_UNLISTED = -15.0  # the log probability of a token that is not in the shortlist
_MOST = 4
_STAND_INS = str.maketrans({"œ": "oe", "Œ": "Oe", "ș": "ş", "ț": "ţ", "Ș": "Ş", "Ț": "Ţ"})


class Opening(NamedTuple):
    path: Path
    written: Written  # the typed text, and the rest of its last token or constraint
    score: float = 0.0


class Columns:
    """The output layer's tokens, by their spelling."""

    def __init__(self, tokens: Sequence[int], vocabulary: Vocabulary, first: int = 0) -> None:
        texts = list(map(vocabulary.spelling, tokens))
        self._sorted = sorted(zip(texts, range(first, first + len(texts)), strict=True))
        self.is_spaced = np.array([not text[:1].strip() for text in texts], bool)
        self.ends_word = self.is_spaced | np.array(
            [not (text[:1].isalnum() or text[:1] in "'-\ufffd") for text in texts], bool
        )

    def starting(self, letters: str) -> list[int]:
        start, end = (bisect_left(self._sorted, (letters + last,)) for last in ("", "\U0010ffff"))
        return [column for _, column in self._sorted[start:end]]


class Opener:
    def __init__(
        self, tree: Tree, vocabulary: Vocabulary, listed: Columns, extras: list[int]
    ) -> None:
        self._tree, self._vocabulary = tree, vocabulary
        self.tokens = [*vocabulary.shortlist, *extras]  # by column
        self._extras = {token: len(vocabulary.shortlist) + n for n, token in enumerate(extras)}
        self._columns = listed, Columns(extras, vocabulary, len(vocabulary.shortlist))
        self.is_spaced = np.concatenate([columns.is_spaced for columns in self._columns])
        self.ends_word = np.concatenate([columns.ends_word for columns in self._columns])

    def exact(self, typed: str) -> Opening:
        """As the model would cut the text if no more followed."""
        tokens, spans = self._vocabulary.tokenise(typed)
        return Opening(tuple(tokens), Written(typed, tuple(spans), (), len(typed)))

    def free(self, typed: str) -> list[Opening]:
        """The likeliest tokens that the last word may start with, whatever letters come next."""
        last = _LAST_WORD.search(typed)
        assert last
        head, exact = self.exact(typed[: last.start()]), self.exact(typed)
        word = last[1].translate(PLAIN_MARKS)
        if not word:
            return [exact]
        stand_in = word.translate(_STAND_INS) if self._vocabulary.lacks_letters else word
        cuts = dict.fromkeys(cut for w in (word, stand_in) for cut in self._cuts(w))
        stems = [(head.path + stem, letters) for stem, letters in cuts if self._starting(letters)]
        self._tree.extend([exact.path, *(stem for stem, _ in stems)])
        chances = self._chances([exact.path, *(stem for stem, _ in stems)], len(head.path))
        found = {exact.path: (chances[0], "")}
        rows = self._tree.scores(stem for stem, _ in stems)
        for (stem, letters), chance, scores in zip(stems, chances[1:], rows, strict=True):
            columns = np.array(self._starting(letters))
            for column in columns[np.argsort(-scores[columns])[:_MOST]]:
                token = self.tokens[column]
                rest = self._vocabulary.spelling(token)[len(letters) :]
                found[*stem, token] = (chance + float(scores[column]), rest)
        openings = []
        for path, (score, rest) in sorted(found.items(), key=lambda item: -item[1][0])[:_MOST]:
            own = [Span(last.start(1), len(typed + rest))] * (len(path) - len(head.path))
            spans = exact.written.spans if path == exact.path else (*head.written.spans, *own)
            openings.append(Opening(path, Written(typed + rest, spans, (), len(typed)), score))
        return openings

    def within(self, typed: str, begun: Sequence[Begun]) -> list[tuple[Opening, int]]:
        """Each with the whole form written, and with the number of tokens before the form."""
        found = []
        for constraint, start, form in begun:
            head, text = self.exact(typed[:start]), typed + form[len(typed) - start :]
            tokens = self._vocabulary.encode(form, attached=bool(typed[:start][-1:].strip()))
            span = Span(start, len(text))
            spans = (*head.written.spans, *[span] * len(tokens))
            written = Written(text, spans, (Placement(constraint, span),), len(typed))
            found.append((Opening((*head.path, *tokens), written), len(head.path)))
        paths, shared = [opening.path for opening, _ in found], min(size for _, size in found)
        self._tree.extend(paths)
        chances = zip(found, self._chances(paths, shared), strict=True)
        return [(opening._replace(score=chance), size) for (opening, size), chance in chances]

    def _cuts(self, word: str) -> Iterator[tuple[Path, str]]:
        """Some tokens, and the letters that the next must start with.

        The start of a word's best cut is the best cut of that start, so none is missed.
        """
        yield (), f" {word}"
        yield (self._vocabulary.space,), word
        for end in range(max(1, len(word) - _LONGEST_PIECE), len(word)):
            yield tuple(self._vocabulary.encode(word[:end])), word[end:]

    def _starting(self, letters: str) -> list[int]:
        return [column for columns in self._columns for column in columns.starting(letters)]

    def _chances(self, paths: Sequence[Path], shared: int) -> list[float]:
        """The log probability of each, but for its first tokens."""
        steps = list({path[: end + 1] for path in paths for end in range(shared, len(path))})
        chances = {}
        for step, scores in zip(steps, self._tree.scores(s[:-1] for s in steps), strict=True):
            column = self._vocabulary.columns.get(step[-1], self._extras.get(step[-1]))
            chances[step] = _UNLISTED if column is None else float(scores[column])
        return [sum(chances[p[: end + 1]] for end in range(shared, len(p))) for p in paths]
