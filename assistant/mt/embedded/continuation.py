"""Going on from typed text, fast enough for every key."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, Draft
from assistant.mt.begun import find_begun, is_telling
from assistant.mt.embedded.goals import Goal
from assistant.mt.embedded.hypothesis import Sentence
from assistant.mt.embedded.network import Floats, Network
from assistant.mt.embedded.onward import Onward
from assistant.mt.embedded.openings import Columns, Opener, Opening
from assistant.mt.embedded.reading import DraftReader
from assistant.mt.embedded.search import GATE, MIN_ATTENTION
from assistant.mt.embedded.tree import Path, Tree
from assistant.mt.embedded.vocabulary import Kind, Tokenised, Vocabulary
from assistant.mt.engine import Request
from assistant.mt.obeying import find_placements

_KEPT = 4  # sentences
_FIRST_TOKENS = 3  # of a constraint; attention may not reach its span with the very first
_RENDERED = 0.6  # a typed word with this share of its attention on a span is its translation

Source = tuple[Tokenised, Sentence]


class Continuations:
    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        languages: LanguagePair,
        is_outdated: Callable[[], bool],
    ) -> None:
        self._network, self._vocabulary, self._languages = network, vocabulary, languages
        self._is_outdated = is_outdated
        self._sessions: dict[tuple[int, ...], _Session] = {}

    def drafts(self, request: Request, read: Callable[[Request], Source]) -> list[Draft]:
        text, sentence = read(request)
        key = (*sentence.tokens, *sentence.extras)
        session = self._sessions.pop(key) if key in self._sessions else self._open(sentence)
        self._sessions[key] = session  # the latest last
        if len(self._sessions) > _KEPT:
            del self._sessions[next(iter(self._sessions))]
        openings, goals, given_up = session.take_up(request, sentence.goals)
        if given_up:
            # Written into the source, a target that the person has refused would still come out.
            kept = tuple(c for c in request.constraints if c not in given_up)
            if read(fewer := replace(request, constraints=kept))[0] != text:
                return self.drafts(fewer, read)
        return session.go_on(request, text, replace(sentence, goals=goals), openings)

    def _open(self, sentence: Sentence) -> "_Session":
        tree = Tree(self._network, sentence, self._vocabulary.start, self._is_outdated)
        opener = Opener(tree, self._vocabulary, self._listed, sentence.extras)
        return _Session(tree, opener, self._vocabulary, self._languages)

    @cached_property
    def _listed(self) -> Columns:
        return Columns(self._vocabulary.shortlist, self._vocabulary)


class _Session:
    """One sentence, while its translation is being typed."""

    def __init__(
        self, tree: Tree, opener: Opener, vocabulary: Vocabulary, languages: LanguagePair
    ) -> None:
        self._tree, self._opener = tree, opener
        self._vocabulary, self._languages = vocabulary, languages
        self._recent: list[Path] = []  # what the next key is likely to need again
        self._last_whole: Path = ()

    def take_up(
        self, request: Request, goals: list[Goal]
    ) -> tuple[list[Opening], list[Goal], list[Constraint]]:
        """Where to start, the goals that are left, and the constraints rendered otherwise."""
        typed, language = request.prefix or "", self._languages.target
        exact = self._opener.exact(typed)
        self._tree.keep([exact.path, *self._recent])
        met = {p.constraint for p in find_placements(request.constraints, typed, language)}
        goals = [goal for goal in goals if goal.constraint not in met]
        if request.words == 0:
            openings = [exact]
        else:
            openings = self._begun(typed, goals) or self._opener.free(typed)
        self._recent = [opening.path for opening in openings]
        self._tree.extend(self._recent)
        begun = [placed.constraint for placed in openings[0].written.placements]
        goals = [goal for goal in goals if goal.constraint not in begun]
        left = self._unrendered(goals, openings[0].path)
        return openings, left, [goal.constraint for goal in goals if goal not in left]

    def go_on(
        self, request: Request, text: Tokenised, sentence: Sentence, openings: list[Opening]
    ) -> list[Draft]:
        beam = Onward(sentence, self._vocabulary, self._tree, self._opener)
        found = beam.run(openings, request.words, self._last_whole)
        self._recent.append(best := found[0][0].tokens[:-1])
        if request.words is None:
            self._last_whole = best
        due = replace(request, constraints=tuple(goal.constraint for goal in sentence.goals))
        reader = DraftReader(due, text, self._vocabulary, self._languages)
        return [reader.draft(*each) for each in found[: request.drafts]]

    def _begun(self, typed: str, goals: Sequence[Goal]) -> list[Opening]:
        """The constraint that is being typed, if the letters or the attention say that one is."""
        language, by_constraint = self._languages.target, {g.constraint: g for g in goals}
        begun = list(find_begun(list(by_constraint), typed, language))
        if not begun:
            return []
        meant = []
        for (constraint, start, _), (opening, size) in zip(
            begun, self._opener.within(typed, begun), strict=True
        ):
            steps = (opening.path[:end] for end in range(size, len(opening.path))[:_FIRST_TOKENS])
            shares = [_share(by_constraint[constraint], self._tree.attention(s)) for s in steps]
            if max(shares, default=0) >= GATE or is_telling(typed[start:], language):
                meant.append((start, -opening.score, opening))
        return [min(meant, key=lambda each: each[:2])[2]] if meant else []

    def _unrendered(self, goals: Sequence[Goal], path: Path) -> list[Goal]:
        """Without those whose words the person has translated otherwise, which is their right."""
        is_content = [self._vocabulary.pieces[token].kind is Kind.CONTENT for token in path]
        sources = self._tree.sources(path)[is_content] if goals and path else ()
        return [goal for goal in goals if all(_share(goal, row) < _RENDERED for row in sources)]


def _share(goal: Goal, weights: Floats) -> float:
    return float(weights[goal.positions].sum()) / max(float(weights.sum()), MIN_ATTENTION)
