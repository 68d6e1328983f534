"""Whether a text meets its constraints, and making it do so. The same for every engine."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from rapidfuzz.distance import Levenshtein

from assistant.language.agreement import agreement_fixes
from assistant.language.elision import junction_fixes
from assistant.language.phrase_search import find_phrase, fold
from assistant.language.replacing import apply_replacements, move_span
from assistant.language.words import is_stop_word
from assistant.model.draft import Constraint, ConstraintKind, Draft, Link, Placement, Role
from assistant.model.text import Replacement, Span
from assistant.mt.forms import accepted_forms, find_forms, forms_after, forms_like, likeliest_form

_OPENERS = ' \u00a0\u202f\n"“«„([-–—•'


def find_placements(
    constraints: Sequence[Constraint], draft: Draft | str, language: str
) -> list[Placement]:
    """The constraints that are met, each by words of its own. Case and typography may differ."""
    draft = Draft(draft) if isinstance(draft, str) else draft
    placements = [placed for placed in draft.placements if placed.constraint in constraints]
    met = {placed.constraint for placed in placements}
    # Longest first, or "droit" could take the words that "droit de douane" needs.
    for constraint in sorted(constraints, key=lambda c: -len(c.targets[0])):
        if constraint in met:
            continue
        spans = [
            span
            for span in _spans(constraint, draft.text, language)
            if not any(span.overlaps(placed.target) for placed in placements)
        ]
        if spans:
            best = max(
                spans, key=lambda s: (_is_linked(draft, constraint.span, s), s.end - s.start)
            )
            placements.append(Placement(constraint, best))
    return sorted(placements, key=lambda placed: placed.target)


def unmet(constraints: Sequence[Constraint], draft: Draft, language: str) -> list[Constraint]:
    met = {placed.constraint for placed in find_placements(constraints, draft, language)}
    return [constraint for constraint in constraints if constraint not in met]


def obeyed(draft: Draft, constraints: Sequence[Constraint], language: str) -> Draft:
    """The draft with every constraint in its place, spelled exactly as it was given."""
    if not constraints:
        return draft
    placements = find_placements(constraints, draft, language)
    unforced = {placed.constraint for placed in placements if placed not in draft.placements}
    respellings = (_respelling(draft.text, placed, language) for placed in placements)
    draft = rewritten(replace(draft, placements=tuple(placements)), list(filter(None, respellings)))
    for constraint in unmet(constraints, draft, language):
        draft = splice(draft, constraint, language)
    spans = sorted(placed.target for placed in draft.placements)
    verbs = {p.target.start for p in draft.placements if p.constraint.role is Role.VERB}
    # The "le" before a verb is a pronoun, which elides but has its own gender.
    fixes = junction_fixes(draft.text, spans, language)
    fixes = [f for f in fixes if f.span.end not in verbs or _is_elision(f, draft.text)]
    return _agreeing(rewritten(draft, fixes), unforced, language)


def rewritten(draft: Draft, replacements: Sequence[Replacement]) -> Draft:
    """The draft with sorted replacements made, and its links and placements moved along."""
    if not replacements:
        return draft
    return replace(
        draft,
        text=apply_replacements(draft.text, replacements),
        links=tuple(
            link._replace(target=move_span(link.target, replacements)) for link in draft.links
        ),
        placements=tuple(
            placed._replace(target=move_span(placed.target, replacements))
            for placed in draft.placements
        ),
    )


def splice(draft: Draft, constraint: Constraint, language: str) -> Draft:
    """Writes the constraint's target over the draft's rendering of its span. It cannot fail."""
    hole = _hole(draft, constraint, language)
    target = likeliest_form(constraint, language, hole.of(draft.text))
    before, after = draft.text[: hole.start], draft.text[hole.end :]
    if not before.strip() and hole.of(draft.text)[:1].isupper() and not constraint.is_verbatim:
        target = capitalised(target)
    lead = " " if hole.start == hole.end and before and not before[-1].isspace() else ""
    trail = " " if after[:1].isalnum() else ""
    kept = tuple(link for link in draft.links if not link.target.overlaps(hole))
    draft = rewritten(replace(draft, links=kept), [Replacement(hole, lead + target + trail)])
    placed = Span(0, len(target)).shifted(hole.start + len(lead))
    links = sorted((*draft.links, Link(constraint.span, placed, 1.0)), key=lambda link: link.target)
    return replace(
        draft, links=tuple(links), placements=(*draft.placements, Placement(constraint, placed))
    )


def capitalised(text: str) -> str:
    """As it would start a sentence. "pH" and "mW" stay as they are."""
    first = text.split(" ", 1)[0]
    return text[:1].upper() + text[1:] if first[1:2] == first[1:2].lower() else text


def _spans(constraint: Constraint, text: str, language: str) -> Iterable[Span]:
    """Searching for a long quotation in every spelling is slow, and seldom needed."""
    if constraint.kind is ConstraintKind.QUOTATION:
        quoted = constraint.targets[0]
        if (at := text.find(quoted)) >= 0:
            return [Span(at, at + len(quoted))]
        if not set(fold(quoted).split()[2:-1]) <= set(fold(text).split()):
            return []
    return find_forms(constraint, text, language)


def _agreeing(draft: Draft, unforced: set[Constraint], language: str) -> Draft:
    """With the words around each noun in its gender and number. Other placements stay."""
    for index in range(len(draft.placements)):
        constraint, span = draft.placements[index]
        others = [placed for placed in draft.placements if placed.target != span]
        forms = forms_like(span.of(draft.text), constraint, language)
        is_forced = constraint not in unforced
        fixes = agreement_fixes(draft.text, span, forms, language, is_forced)
        if is_forced and constraint.inflects and constraint.role in (Role.VERB, Role.ADJECTIVE):
            fixes = _refitted(draft.text, constraint, span, language)
        draft = rewritten(draft, [f for f in fixes if _may_change(f, others, language)])
    return draft


def _refitted(text: str, constraint: Constraint, span: Span, language: str) -> list[Replacement]:
    """The nearest form that the words before allow. A search sees only the last few of them."""
    found, allowed = span.of(text), forms_after(text[: span.start], constraint, language)
    if found in allowed or found not in accepted_forms(constraint, language):
        return []
    return [Replacement(span, min(allowed, key=partial(Levenshtein.distance, found)))]


def _may_change(fix: Replacement, placements: Sequence[Placement], language: str) -> bool:
    """An adjective that is a term may take another of its forms."""
    return all(
        fix.span == span and fix.text in accepted_forms(constraint, language)
        for constraint, span in placements
        if fix.span.overlaps(span)
    )


def _is_elision(fix: Replacement, text: str) -> bool:
    return fix.text.endswith("'") or fix.span.of(text).endswith(("'", "’"))


def _respelling(text: str, placed: Placement, language: str) -> Replacement | None:
    found = placed.target.of(text)
    if placed.constraint.kind is ConstraintKind.QUOTATION and found in placed.constraint.targets:
        return None
    forms = accepted_forms(placed.constraint, language)
    is_in_word = text[: placed.target.start][-1:].isalpha()
    if is_in_word and placed.constraint.inflects:
        return None
    form = next((form for form in forms if _is_form(form, found)), found)
    form = found if found in forms else form  # each of several spellings is right
    opens = not text[: placed.target.start].rstrip(_OPENERS)[-1:].strip(".!?:")
    # German makes a noun of any verb or adjective: "zum Erstellen".
    opens |= placed.constraint.inflects and language.startswith("de") and " " not in found
    if not placed.constraint.is_verbatim:
        if found.isupper() and text.isupper():
            form = form.upper()
        elif opens and found[:1].isupper():
            form = capitalised(form)
    return Replacement(placed.target, form) if form != found else None


def _is_form(form: str, found: str) -> bool:
    return Span(0, len(found)) in find_phrase(form, found)


def _hole(draft: Draft, constraint: Constraint, language: str) -> Span:
    """The words to replace, clear of other placements; else the point to insert at."""
    taken = [placed.target for placed in draft.placements]
    loose = tuple(link for link in draft.links if not any(map(link.target.overlaps, taken)))
    if found := replace(draft, links=loose).rendering(constraint.span):
        end = min((span.start for span in taken if found.overlaps(span)), default=found.end)
        words = [link.target for link in loose if Span(found.start, end).contains(link.target)]
        # An article that attention gave to the phrase still belongs to the sentence.
        opening = constraint.targets[0].split()[0]
        while len(words) > 1 and not is_stop_word(opening, language):
            if not is_stop_word(words[0].of(draft.text), language):
                break
            del words[0]
        return Span(words[0].start, words[-1].end)
    earlier = [link for link in draft.links if link.source.end <= constraint.span.start]
    point = max(earlier, key=lambda link: (link.source, link.target)).target.end if earlier else 0
    point = max((span.end for span in taken if span.start < point < span.end), default=point)
    return Span(point, point)


def _is_linked(draft: Draft, source: Span, target: Span) -> bool:
    return any(
        link.source.overlaps(source) and link.target.overlaps(target) for link in draft.links
    )
