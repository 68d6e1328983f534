"""Writing a constraint's target into the source, in the place of the words that it translates.

A model that is only forced to write a surprising word has by then chosen the article for another,
and may write that other too. One that reads the word builds the sentence around it. Foreign words
do unsettle it, so a target that it knows as a translation of the source words is just forced.
"""

from assistant.model.draft import Role
from assistant.mt.embedded.network import Network
from assistant.mt.embedded.vocabulary import Kind, Tokenised, Vocabulary
from assistant.mt.engine import Request
from assistant.mt.forms import likeliest_form, target_forms
from assistant.mt.obeying import capitalised

FAMILIAR = 0.35  # the likeness of a word and its usual translation


def hinted(request: Request, vocabulary: Vocabulary, network: Network, language: str) -> Tokenised:
    """The source's tokens. Those of a target have the span of its constraint."""
    text = request.text
    tokens, spans = vocabulary.source.tokenise(text)
    for constraint in request.constraints:
        inside = [index for index, span in enumerate(spans) if span.overlaps(constraint.span)]
        if not inside or (constraint.inflects and constraint.role is Role.VERB):
            continue  # the model would copy the infinitive
        old = slice(inside[0], inside[-1] + 1)
        if text[spans[old][0].start : spans[old][-1].end].strip() != constraint.span.of(text):
            continue  # it shares a token with its neighbour
        form = likeliest_form(constraint, language)
        if constraint.span.start == 0 and text[0].isupper() and not constraint.is_verbatim:
            form = capitalised(form)
        is_attached = not vocabulary.pieces[tokens[old.start]].text.startswith(" ")
        if not vocabulary.source.can_read(form):
            continue
        new = vocabulary.source.encode(form, attached=is_attached)
        # Of several targets, one that the model knows will do. A literal's are one in many formats.
        others = range(1, 1 if constraint.is_verbatim else len(constraint.targets))
        choices = (next(iter(target_forms(constraint, i, language))) for i in others)
        spellings = (
            vocabulary.encode(form, attached=is_attached),
            *map(vocabulary.encode, choices),
        )
        if not any(_is_familiar(each, tokens[old], vocabulary, network) for each in spellings):
            tokens[old], spans[old] = new, [constraint.span] * len(new)
    return Tokenised(tokens, spans)


def _is_familiar(
    tokens: list[int], source: list[int], vocabulary: Vocabulary, network: Network
) -> bool:
    target = [token for token in tokens if vocabulary.pieces[token].kind is Kind.CONTENT]
    if not target:
        return True
    return float(network.likeness(target, source).max(axis=1).mean()) >= FAMILIAR
