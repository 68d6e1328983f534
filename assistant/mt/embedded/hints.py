"""Writing a constraint's target into the source, in the place of the words that it translates.

A model that is only forced to write a surprising word has by then chosen the article for another,
and may write that other too. One that reads the word builds the sentence around it. Foreign words
do unsettle it, so a target that it knows as a translation of the source words is just forced.
"""

import numpy as np

from assistant.mt.embedded.network import Network
from assistant.mt.embedded.vocabulary import Kind, Tokenised, Vocabulary
from assistant.mt.engine import Request
from assistant.mt.obeying import capitalised, likeliest_form

FAMILIAR = 0.35  # cosine of embeddings; words lie close to their usual translations


def hinted(request: Request, vocabulary: Vocabulary, network: Network, language: str) -> Tokenised:
    """The source's tokens. Those of a target have the span of its constraint."""
    text = request.text
    tokens, spans = vocabulary.tokenise(text)
    for constraint in request.constraints:
        inside = [index for index, span in enumerate(spans) if span.overlaps(constraint.span)]
        if not inside:
            continue
        old = slice(inside[0], inside[-1] + 1)
        if text[spans[old][0].start : spans[old][-1].end].strip() != constraint.span.of(text):
            continue  # it shares a token with its neighbour
        form = likeliest_form(constraint, language)
        if constraint.span.start == 0 and text[0].isupper():
            form = capitalised(form)
        is_attached = not vocabulary.pieces[tokens[old.start]].text.startswith(" ")
        new = vocabulary.encode(form, attached=is_attached)
        content = [token for token in new if vocabulary.pieces[token].kind is Kind.CONTENT]
        if content and _closeness(content, tokens[old], network) < FAMILIAR:
            tokens[old], spans[old] = new, [constraint.span] * len(new)
    return Tokenised(tokens, spans)


def _closeness(target: list[int], source: list[int], network: Network) -> float:
    ours, theirs = (
        vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        for vectors in map(network.embed, (target, source))
    )
    return float((ours @ theirs.T).max(axis=1).mean())
