"""Beam search that places each constraint where the model attends to its source words."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np

from assistant.mt.embedded.hypothesis import Hypothesis, Sentence, repeated
from assistant.mt.embedded.network import Decoding, Floats, Network, Scores
from assistant.mt.embedded.trie import Trie
from assistant.mt.embedded.vocabulary import Kind, Vocabulary

BEAM = 4

# Pruning, in log probability. A hypothesis this far behind a rival is dropped, so most steps need
# one or two rows instead of four, and the drafts score nearly the same.
MARGIN = 0.4
ARTICLE_MARGIN = 3.0  # an article cannot be judged until its constraint has been written
WIDE_MARGIN = 4.5  # when several different drafts are wanted
# Hypotheses that end in the same tokens, at about the same length, will go on alike.
SAME_ENDING = 3
SAME_LENGTH = 3
TOKEN_COST = 0.5  # about what a token costs, to compare hypotheses of different lengths

DUE = 0.3  # with this share of the attention on its span, a constraint is about to start
GATE = 0.35  # a constraint may start when its span holds this share of the attention
LIKELY = -1.5  # or when the model would write it anyway
FORCED_SHARE = 0.5  # of its cost that a constraint pays, or the search would dodge a surprising one
PENALTY = 8.0  # on a free word, times the share of attention on a constrained span
PENALTY_FROM = 0.5  # with less, the word is more likely the adjective beside it
MIN_ATTENTION = 0.3  # with less on the words, the model is attending to none of them
LOOP_PENALTY = 6.0
CLASH_PENALTY = 2.0  # on a noun after an article that does not agree with it
BAN_PENALTY = 30.0


def search(
    network: Network, vocabulary: Vocabulary, sentences: Sequence[Sentence]
) -> list[list[Hypothesis]]:
    """Each sentence's finished hypotheses, best first. The best may have goals unmet."""
    decoding = Decoding(network, [s.tokens for s in sentences], [s.extras for s in sentences])
    beams = [Beam(sentence, vocabulary) for sentence in sentences]
    parents = list(range(len(beams)))
    while live := [(index, h) for index, beam in enumerate(beams) for h in beam.live]:
        if live[0][1].parent:
            parents = [h.parent.row for _, h in live if h.parent]
        for row, (_, hypothesis) in enumerate(live):
            hypothesis.row = row
        scores = decoding.step([index for index, _ in live], parents, [h.token for _, h in live])
        for beam in beams:
            if beam.live:
                beam.advance(scores)
    return [beam.results() for beam in beams]


class Beam:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.live = [Hypothesis(None, vocabulary.start)]
        self._sentence = sentence
        self._vocabulary = vocabulary
        self._first = 0  # its first row in the latest step
        self._ended: list[Hypothesis] = []
        self._seen: dict[tuple[int, ...], tuple[int, float]] = {}
        tokens = sentence.tokens
        self._source_loops = any(repeated(tokens[:end]) for end in range(len(tokens)))
        self._all_goals = (1 << len(sentence.goals)) - 1
        self._width = max(BEAM, sentence.drafts)
        narrow = ARTICLE_MARGIN if sentence.bans else MARGIN  # another noun takes another article
        self._margin = narrow if sentence.drafts == 1 else WIDE_MARGIN
        listed = len(vocabulary.shortlist)
        self._extra_columns = {token: listed + i for i, token in enumerate(sentence.extras)}
        forced = sum(goal.longest for goal in sentence.goals)
        self._longest = int(2.5 * len(sentence.tokens[sentence.words])) + forced + 8
        # Attention times this gives its mass on each goal, and last on all the words.
        length = len(sentence.tokens[sentence.words])
        self._spans = np.zeros((length, len(sentence.goals) + 1), np.float32)
        self._spans[:, -1] = 1
        for index, goal in enumerate(sentence.goals):
            self._spans[goal.positions, index] = 1

    def advance(self, scores: Scores) -> None:
        first = self.live[0].row
        attention = scores.attention[first : first + len(self.live), self._sentence.words]
        options: list[Hypothesis] = []
        steered = self._steered(scores, attention)
        for hypothesis, weights in zip(self.live, attention, strict=True):
            hypothesis.attention = weights
            masses: list[float] = []
            if self._sentence.goals:
                *masses, total = (weights @ self._spans).tolist()
                masses = [mass / max(total, MIN_ATTENTION) for mass in masses]
            if steered and max(masses, default=0) <= DUE:  # a constraint outranks any example
                row = hypothesis.row
                scores.best[row], scores.best_columns[row] = steered[row - first]
            if hypothesis.node and hypothesis.node.children:
                options += self._forced(
                    hypothesis, hypothesis.goal, hypothesis.node, masses, scores
                )
            if not hypothesis.node or (hypothesis.node.form is not None):
                options += self._free(hypothesis, masses, scores)
                options += self._starts(hypothesis, masses, scores)
        survivors = self._survivors(options)
        if not survivors or self.live[0].length >= self._longest:
            self._ended = self._ended or self.live
            survivors = []
        self.live = survivors

    def results(self) -> list[Hypothesis]:
        return sorted(
            self._ended, key=lambda h: (-h.started.bit_count(), -h.score / max(h.length, 1))
        )

    def _steered(self, scores: Scores, attention: Floats) -> list[tuple[list[float], list[int]]]:
        if not (steering := self._sentence.steering):
            return []
        start, older, self._first = self._vocabulary.start, self._first, self.live[0].row
        parents = [h.parent.row - older if h.parent else 0 for h in self.live]
        contexts = [(start, start, *h.recent)[-2:] for h in self.live]
        return steering.options(scores, self._first, parents, contexts, attention)

    def _free(
        self, parent: Hypothesis, masses: list[float], scores: Scores
    ) -> Iterator[Hypothesis]:
        """The model's own choices. A word for a constrained span would say it twice, and costs."""
        shortlist, pieces = self._vocabulary.shortlist, self._vocabulary.pieces
        pull = max(masses, default=0.0)
        penalty = PENALTY * pull if pull > PENALTY_FROM else 0.0
        is_due = pull > DUE and not parent.started >> masses.index(pull) & 1
        margin = max(ARTICLE_MARGIN * is_due, self._margin)
        floor, node, bans = -np.inf, parent.node, self._sentence.bans
        text = self._text(parent) if bans else ""
        is_banned = bool(bans and not node and bans.is_written(text))
        for chance, column in zip(
            scores.best[parent.row], scores.best_columns[parent.row], strict=True
        ):
            if chance < floor:
                break
            extra = column - len(shortlist)
            token = shortlist[column] if extra < 0 else self._sentence.extras[extra]
            piece = pieces[token]
            is_empty = token == self._vocabulary.end and not parent.length
            if is_empty or (node and not (node.opens_compound if piece.joins else node.ends_word)):
                continue
            continues = piece.joins and parent.in_content
            is_content = piece.kind is Kind.CONTENT or continues
            gain = chance - penalty if is_content and not continues else chance
            gain -= LOOP_PENALTY * self._loops(parent, token)
            gain -= BAN_PENALTY * (is_banned and not piece.joins)
            at_risk = bool(bans and bans.is_begun(text + piece.text) and piece.text)
            floor = floor if at_risk else max(floor, gain - margin)
            yield Hypothesis(
                parent, token, chance, parent.score + gain, parent.started,
                in_content=is_content, leads_in=is_due and not is_content, at_risk=at_risk,
            )  # fmt: skip

    def _text(self, hypothesis: Hypothesis) -> str:
        """Its last words."""
        return "".join(self._vocabulary.pieces[token].text for token in hypothesis.recent).lstrip()

    def _loops(self, parent: Hypothesis, token: int) -> bool:
        """Whether the token would repeat the words just written, though the source does not."""
        if token not in parent.recent or self._source_loops:
            return False
        pieces = [self._vocabulary.pieces[token] for token in repeated((*parent.recent, token))]
        has_word = any(p.kind is Kind.CONTENT and p.text.strip().isalpha() for p in pieces)
        return has_word and " " in "".join(piece.text for piece in pieces)

    def _starts(
        self, parent: Hypothesis, masses: list[float], scores: Scores
    ) -> Iterator[Hypothesis]:
        last = self._vocabulary.pieces[parent.token]
        for index, goal in enumerate(self._sentence.goals):
            # While another goal has the attention, words that this one shares with it are not its.
            if parent.started >> index & 1 or masses[index] < DUE < GATE <= max(masses):
                continue
            is_attached = bool(parent.length) and (last.opens or last.text == " ")
            trie = goal.start(not parent.length, is_attached, self._text(parent))
            starts = list(self._forced(parent, index, trie, masses, scores))
            if starts and goal.agrees:  # most steps start nothing, and are spared the grammar
                fitting = goal.fitting(is_attached, self._text(parent))
                if fitting:
                    starts = list(self._forced(parent, index, fitting, masses, scores))
                for start in () if fitting else starts:
                    start.score -= CLASH_PENALTY
            yield from starts

    def _forced(
        self, parent: Hypothesis, goal: int, node: Trie, masses: list[float], scores: Scores
    ) -> Iterator[Hypothesis]:
        attended = masses[goal] >= GATE or (parent.goal == goal and parent.attended)
        for token, child in node.children.items():
            column = self._vocabulary.columns.get(token)
            chance = scores.all.item(
                parent.row, self._extra_columns[token] if column is None else column
            )
            if attended or chance > LIKELY:
                score = parent.score + chance * (FORCED_SHARE if attended else 1)
                yield Hypothesis(
                    parent, token, chance, score, parent.started | 1 << goal,
                    goal, child, attended, in_content=True,
                )  # fmt: skip

    def _survivors(self, options: list[Hypothesis]) -> list[Hypothesis]:
        """Banks options by the goals they have started, and takes from each bank in turn.

        An option competes only with those that have started as many or more: one that has put off
        a costly goal would otherwise always win.
        """
        banks: dict[int, list[Hypothesis]] = {}
        for option in options:
            banks.setdefault(option.started.bit_count(), []).append(option)
        done = [h.score for h in self._ended if self._is_done(h)]
        best = max(done, default=-np.inf)
        ranked = []
        for count in sorted(banks, reverse=True):
            bank = sorted(banks[count], key=attrgetter("score"), reverse=True)
            # One that may yet be banned must not drive out those that would take its place.
            best = max(best, next((o.score for o in bank if not o.at_risk), best))
            for rank, option in enumerate(bank[: self._width]):
                if option.score < best - (ARTICLE_MARGIN if option.leads_in else self._margin):
                    continue
                if option.token == self._vocabulary.end:
                    self._ended.append(option)
                    if rank == 0 and not self._is_done(option):
                        break  # what goes on from here could only append junk
                elif not self._is_outdone(option):
                    ranked.append((rank, option))
        if len(done) >= self._width:
            return []
        return [option for _, option in sorted(ranked, key=lambda pair: pair[0])[: self._width]]

    def _is_done(self, ended: Hypothesis) -> bool:
        return ended.started == self._all_goals

    def _is_outdone(self, option: Hypothesis) -> bool:
        """Whether a better hypothesis has come the same way. If not, it becomes the one to beat."""
        if self._sentence.drafts > 1:
            return False
        ending = (option.started, option.goal, *option.recent[-SAME_ENDING:])
        score = option.score + TOKEN_COST * option.length
        length, best = self._seen.get(ending, (0, -np.inf))
        if option.length - length <= SAME_LENGTH and best >= score:
            return True
        self._seen[ending] = (option.length, score)
        return False
