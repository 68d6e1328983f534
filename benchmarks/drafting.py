"""Drafting speed and quality, side by side with CTranslate2 (t5-small, int8, beam 4).

Foreword does its whole job, with answers on a tenth of the words: sentence splitting, literals,
repairs, alignment and typography. The peer tokenises and translates, with no constraints.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ctranslate2
from sentencepiece import SentencePieceProcessor

from assistant.mt.catalogue import find_model
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from corpora import Case, bleu, drafter, longest_documents
from phrase_pairs import aligned, answered

SETS = {
    "tico19-dev.en-fr.tsv": 2,
    "mersenne.en-fr.tsv.gz": 1,
    "europarl-2010.en-fr.tsv.gz": 1,
    "ntrex.en-fr.tsv": 6,
}
MOST_SENTENCES = 300  # of a set
PEER_BATCH = 32  # its fastest of 8, 16, 32 and 64
LONE_SENTENCES = 80

Translate = Callable[[list[Case]], list[str]]


def peer(folder: Path, threads: int, *, alone: bool) -> Translate:
    """Its threads take a batch each, or share a lone sentence: whichever is faster."""
    model = find_model("t5-small")
    if not folder.exists():
        converter = ctranslate2.converters.TransformersConverter(model.repository)
        converter.convert(str(folder), quantization="int8")
    inter, intra = (1, threads) if alone else (threads, 1)
    translator = ctranslate2.Translator(
        str(folder), compute_type="int8", inter_threads=inter, intra_threads=intra
    )
    pieces = SentencePieceProcessor(model_file=str(model.folder / "pieces.model"))

    def translate(cases: list[Case]) -> list[str]:
        texts = (f"{model.prompts['fr']} {case.source}" for case in cases)
        tokens = [[*pieces.encode(text, out_type=str), "</s>"] for text in texts]
        results = translator.translate_batch(tokens, beam_size=4, max_batch_size=PEER_BATCH)
        return [pieces.decode(result.hypotheses[0]) for result in results]

    return translate


def ours(engine: Drafter, cases: list[Case]) -> list[str]:
    return [draft.text for draft in engine.draft([Request(c.source, c.answers) for c in cases])]


def timed(translate: Translate, cases: list[Case]) -> tuple[float, list[str]]:
    start = time.perf_counter()
    drafts = translate(cases)
    return 1000 * (time.perf_counter() - start) / len(cases), drafts


def load_sets() -> dict[str, list[Case]]:
    sets = {}
    for name, count in SETS.items():
        documents = longest_documents(f"parallel/{name}", count).values()
        cases = [case for document in documents for case in document][:MOST_SENTENCES]
        sets[name.partition(".")[0]] = answered(cases, aligned(cases), 0.1)
    return sets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-model", type=Path, default=Path(__file__).parent / ".peer-model")
    folder = parser.parse_args().peer_model
    sets = load_sets()
    every = [case for cases in sets.values() for case in cases]
    print("| Threads | Input | Sentences | Peer, ms | Foreword, ms | Ratio |\n" + "|---" * 6 + "|")
    drafts: dict[tuple[str, str], list[str]] = {}
    for threads in (1, 2):
        foreword = partial(ours, drafter(threads=threads))
        batches, lone = (peer(folder, threads, alone=alone) for alone in (False, True))
        for warm in (foreword, batches, lone):
            warm(every[:3])
        times = {}
        for name, cases in sets.items():
            theirs, drafts["peer", name] = timed(batches, cases)
            mine, drafts["answered", name] = timed(foreword, cases)
            times[name] = (len(cases), theirs, mine)
        sums = (sum(t[0] * t[side] for t in times.values()) / len(every) for side in (1, 2))
        times["all documents"] = (len(every), *sums)
        sample = every[:: len(every) // LONE_SENTENCES]
        pairs = [(timed(lone, [case])[0], timed(foreword, [case])[0]) for case in sample]
        times["one sentence"] = (len(sample), *(sum(s) / len(s) for s in zip(*pairs, strict=True)))
        for name, (count, theirs, mine) in times.items():
            print(
                f"| {threads} | {name} | {count:,} | {theirs:.0f} | {mine:.0f} "
                f"| {theirs / mine:.2f} |",
                flush=True,
            )

    print("\n| BLEU | Peer | Foreword, no answers | with answers |\n" + "|---" * 4 + "|")
    for name, cases in sets.items():
        drafts["free", name] = foreword([case._replace(answers=()) for case in cases])
    for names in (*([name] for name in sets), list(sets)):
        cases = [case for name in names for case in sets[name]]
        scores = (
            bleu([text for name in names for text in drafts[side, name]], cases)
            for side in ("peer", "free", "answered")
        )
        print(f"| {names[0] if len(names) == 1 else 'all'} |", *(f"{s:.1f} |" for s in scores))


if __name__ == "__main__":
    main()
