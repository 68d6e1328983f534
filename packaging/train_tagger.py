"""Trains the English part-of-speech tagger that ships with Foreword.

    python packaging/train_tagger.py ewt.en.conllu.gz

The argument is the Universal Dependencies English Web Treebank in one CoNLL-U file. Every tenth
document is held out, and the accuracy on those is printed. With --score nothing is
trained, and the model that is there is measured.
"""

import argparse
import gzip
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pycrfsuite

from assistant.language.tagging import MODEL, MODIFIER, features, with_punctuation
from assistant.language.words import find_words, is_stop_word
from assistant.model.text import Span

HOLD_OUT_EVERY = 10
SETTINGS = {"c1": 0.25, "c2": 0.02, "max_iterations": 100, "feature.possible_transitions": True}
NOUNS = ("NOUN", "PROPN")


class Token(NamedTuple):
    """A treebank's token, which is finer than our word: it splits "don't" and "tariff-rate"."""

    number: int
    span: Span
    tag: str
    head: int
    relation: str


class Example(NamedTuple):
    words: list[str]
    labels: list[str]


def read_documents(path: Path) -> list[list[Example]]:
    documents: list[list[Example]] = []
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for block in file.read().strip().split("\n\n"):
            if "# newdoc" in block:
                documents.append([])
            documents[-1].append(to_example(*read_sentence(block)))
    return documents


def read_sentence(block: str) -> tuple[str, dict[int, Token]]:
    text, tokens, glued_until = "", {}, 0
    for line in block.split("\n"):
        if line.startswith("#"):
            continue
        number, form, _, tag, _, _, head, relation, _, notes = line.split("\t")
        if "-" in number:  # a contraction, whose parts follow
            glued_until = int(number.partition("-")[2])
        elif number.isdigit():
            span = Span(len(text), len(text) + len(form))
            tokens[int(number)] = Token(int(number), span, tag, int(head), relation)
            is_glued = int(number) < glued_until or "SpaceAfter=No" in notes
            text += form if is_glued else form + " "
    return text, tokens


def to_example(text: str, tokens: dict[int, Token]) -> Example:
    """The sentence in our own words, each labelled after the token that heads it."""
    example = Example([], [])
    for span in with_punctuation(text, find_words(text)):
        parts = [token for token in tokens.values() if token.span.overlaps(span)]
        numbers = {part.number for part in parts}
        head = next(part for part in parts if part.head not in numbers)
        example.words.append(span.of(text))
        is_marked = head.tag in ("VERB", "ADV") and modifies_noun(head, tokens)
        example.labels.append(head.tag + MODIFIER * is_marked)
    return example


def modifies_noun(token: Token, tokens: dict[int, Token]) -> bool:
    if token.head <= token.number:
        return False
    head = tokens[token.head]
    if token.tag == "ADV" and token.relation == "advmod":
        return head.tag in ("ADJ", "VERB") and modifies_noun(head, tokens)
    return token.relation in ("amod", "compound") and head.tag in NOUNS


def title_case(word: str) -> str:
    return word if is_stop_word(word, "en") else word[0].upper() + word[1:]


def headings(examples: list[Example]) -> Iterator[Example]:
    """Capitalised sentences and bare noun phrases, which documents have and the treebank lacks."""
    chance = random.Random(0)
    for words, labels in examples:
        if chance.random() < 0.15:
            yield Example([title_case(word) for word in words], labels)
        start = 0
        for end, label in enumerate([*labels, ""]):
            if label in (*NOUNS, "ADJ", "VERB" + MODIFIER):
                continue
            if end - start > 1 and labels[end - 1] == "NOUN" and chance.random() < 0.25:
                recase = chance.choice((title_case, str))
                phrase = [title_case(words[start]), *map(recase, words[start + 1 : end])]
                yield Example(phrase, labels[start:end])
            start = end + 1


def train(examples: list[Example]) -> bytes:
    trainer = pycrfsuite.Trainer(params=SETTINGS, verbose=False)
    for words, labels in (*examples, *headings(examples)):
        trainer.append(features(words), labels)
    with TemporaryDirectory() as folder:
        path = Path(folder, "model")
        trainer.train(str(path))
        return path.read_bytes()


def accuracy(model: bytes, examples: list[Example], recase: Callable[[str], str]) -> float:
    """The share of words, punctuation aside, that get the treebank's part of speech."""
    tagger = pycrfsuite.Tagger()
    tagger.open_inmemory(model)
    results = [
        found.removesuffix(MODIFIER) == label.removesuffix(MODIFIER)
        for words, labels in examples
        for word, label, found in zip(
            words, labels, tagger.tag(features([recase(word) for word in words])), strict=True
        )
        if any(map(str.isalnum, word))
    ]
    return sum(results) / len(results)


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains the English part-of-speech tagger.")
    parser.add_argument("treebank", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=MODEL)
    parser.add_argument("--score", action="store_true")
    arguments = parser.parse_args()

    training: list[Example] = []
    held_out: list[Example] = []
    for number, document in enumerate(read_documents(arguments.treebank)):
        (training if number % HOLD_OUT_EVERY else held_out).extend(document)
    if not arguments.score:
        arguments.output.write_bytes(gzip.compress(train(training), mtime=0))
    model = gzip.decompress(arguments.output.read_bytes())

    print(f"{len(training)} sentences, {arguments.output.stat().st_size / 1e6:.2f} MB")
    for name, recase in (("as written", str), ("Title Case", title_case), ("CAPITALS", str.upper)):
        score = accuracy(model, held_out, recase)
        print(f"{score:.1%} of the words of {len(held_out)} held-out sentences, {name}")


if __name__ == "__main__":
    main()
