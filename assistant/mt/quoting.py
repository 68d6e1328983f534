"""Drafting around quotations.

Made to write forty words that are not its own, a model loses its place: it drops the rest of the
sentence, or says the quotation's start twice. So it never sees them. A short name stands for one
in quotation marks. Any other, for which a name would get a verb, cuts its sentence in two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

import regex

from assistant.language.replacing import apply_replacements, move_span
from assistant.model.draft import Constraint, Draft, Link, Placement, Role
from assistant.model.text import Replacement, Span
from assistant.model.typography import Typography
from assistant.mt import parts
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.obeying import obeyed, rewritten
from assistant.mt.typesetting import typeset

_OPENED = regex.compile(r"""(?r)(?:["“„'‘「]|«\s?)[-–\s…]*""")
_CLOSED = regex.compile(r"""[\s.,;:?!…]*["”“'’»」]""")
_WORDS = regex.compile(r"[^\s,;:.](?:.*\S)?", regex.DOTALL)


def draft_around(
    drafter: Drafter,
    wanted: Sequence[tuple[Request, Sequence[Constraint]]],
    language: str,
    typography: Typography,
) -> list[Draft]:
    """Each request comes with those of its constraints that are quotations."""

    def drafted(arounds: Sequence[_Around]) -> list[Draft]:
        drafts = iter(drafter.draft([request for around in arounds for request in around.requests]))
        return [around.joined(drafts, language, typography) for around in arounds]

    arounds = [_Around(request, quoted, takes_names=True) for request, quoted in wanted]
    drafts = drafted(arounds)
    # Where the marks are gone, the engine has taken the name for a word of its sentence.
    lost = [at for at, around in enumerate(arounds) if not around.keeps_marks(drafts[at])]
    again = drafted([_Around(*wanted[at], takes_names=False) for at in lost]) if lost else []
    for at, draft in zip(lost, again, strict=True):
        drafts[at] = draft
    return drafts


class _Around:
    """What to ask of the drafter in the place of one request, and how to join its drafts."""

    def __init__(
        self, request: Request, quoted: Sequence[Constraint], *, takes_names: bool
    ) -> None:
        self._whole, self._quoted = request, quoted
        self._named = [c for c in quoted if takes_names and _in_marks(request.text, c.span)]
        self._cut = [constraint for constraint in quoted if constraint not in self._named]
        self._pieces = {span: _Named(request, span, quoted) for span in self._between()}
        self.requests = [piece.request for piece in self._pieces.values()] if quoted else [request]

    def joined(self, drafts: Iterator[Draft], language: str, typography: Typography) -> Draft:
        """It takes a draft for each of its requests."""
        if not self._quoted:
            return next(drafts)
        pieces = {span: piece.restored(next(drafts)) for span, piece in self._pieces.items()}
        for constraint in self._cut:
            (met,), text = parts.within([constraint], constraint.span), constraint.targets[0]
            whole = Span(0, len(text))
            pieces[constraint.span] = Draft(
                text, (Link(met.span, whole, 1),), (Placement(met, whole),)
            )
        draft = parts.join(self._whole.text, sorted(pieces.items()))
        return typeset(obeyed(draft, self._whole.constraints, language), language, typography)

    def keeps_marks(self, draft: Draft) -> bool:
        return all(_in_marks(draft.text, at) for met, at in draft.placements if met in self._named)

    def _between(self) -> Iterator[Span]:
        text = self._whole.text
        cuts = (_in_marks(text, constraint.span) or constraint.span for constraint in self._cut)
        edges = [0, *chain(*cuts), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if self._quoted and (found := _WORDS.search(text, start, end)):
                yield Span(*found.span())


class _Named:
    """A piece of a request, with names for its quotations."""

    def __init__(self, request: Request, piece: Span, quoted: Sequence[Constraint]) -> None:
        text, own = piece.of(request.text), parts.within(request.constraints, piece)
        names = (f"X{number}" for number in count(1) if f"X{number}" not in text)
        self._names = dict(zip(parts.within(quoted, piece), names, strict=False))
        cuts = [Replacement(constraint.span, name) for constraint, name in self._names.items()]
        self._whole: dict[Constraint, Constraint] = {}  # by what stands for it
        self._back: list[Replacement] = []
        for constraint in own:
            short = replace(constraint, span=move_span(constraint.span, cuts))
            if name := self._names.get(constraint):
                short = Constraint(short.span, (name,), role=Role.VERBATIM)
                self._back.append(Replacement(short.span, constraint.span.of(text)))
            self._whole[short] = constraint
        text = apply_replacements(text, cuts)
        self.request = Request(text, tuple(self._whole), forbidden=request.forbidden)

    def restored(self, draft: Draft) -> Draft:
        placements = tuple(Placement(self._original(met), span) for met, span in draft.placements)
        quotations = [Replacement(s, met.targets[0]) for met, s in placements if met in self._names]
        moved = Draft(
            draft.text,
            tuple(link._replace(source=self._moved(link.source)) for link in draft.links),
            placements,
            tuple(map(self._moved, draft.omitted)),
            tuple(map(self._moved, draft.unknown)),
        )
        return rewritten(moved, sorted(quotations))

    def _original(self, constraint: Constraint) -> Constraint:
        """A literal is the drafter's own."""
        return self._whole.get(constraint) or replace(constraint, span=self._moved(constraint.span))

    def _moved(self, span: Span) -> Span:
        return move_span(span, self._back)


def _in_marks(text: str, span: Span) -> Span | None:
    """With its quotation marks, if it has them."""
    opened, closed = _OPENED.match(text, 0, span.start), _CLOSED.match(text, span.end)
    return Span(opened.start(), closed.end()) if opened and closed else None
