"""Predictive typing: the keys that a simulated typist needs, and how soon grey text comes.

The typist writes each reference into an empty cell, and sees what the window would show. If all
the grey text is right, one key takes it; if its first word is, one key takes that; otherwise the
next character is typed. The reference is first given the project's quotes and spaces.

The peer is CTranslate2 (int8, greedy, `target_prefix`), asked at some of the same keys. It cannot
start inside a word, so it is given the text up to the last space.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from alignment import DEVELOPMENT_ROWS, parse
from assistant.language.typography import default_typography
from assistant.language.words import is_stop_word
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft
from assistant.model.text import Text
from assistant.mt.catalogue import find_model
from assistant.mt.drafter import Drafter
from assistant.mt.engine import Request
from assistant.mt.typesetting import typeset
from assistant.workflow.predicting.completer import Completer
from assistant.workflow.predicting.phrases import own_phrases
from assistant.workflow.predicting.setting import Setting
from corpora import DATA, drafter, rows

LANGUAGES = LanguagePair("en", "fr")
TYPOGRAPHY = default_typography("fr")
SETS = {
    "development": ("newstest2012", "europarl-2009", "medline-2018"),
    "test": ("tico19-dev", "mersenne", "ntrex", "europarl-2010"),
}
PEER_EVERY = 5  # of the times that the rest of a sentence is asked for


class Peer:
    def __init__(self, folder: Path) -> None:
        import ctranslate2

        model = find_model("t5-small")
        self._translator = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
        self._pieces = SentencePieceProcessor(model_file=str(model.folder / "pieces.model"))
        self._prompt = model.prompts["fr"]

    def time(self, source: str, typed: str, tokens: int) -> float:
        start = time.process_time()
        text = [*self._pieces.encode(f"{self._prompt} {source}", out_type=str), "</s>"]
        prefix = self._pieces.encode(typed.rpartition(" ")[0], out_type=str)
        self._translator.translate_batch(
            [text], [prefix], beam_size=1, max_decoding_length=len(prefix) + tokens
        )
        return time.process_time() - start


class Typist:
    def __init__(self, engine: Drafter, peer: Peer | None) -> None:
        self._engine, self._peer = engine, peer
        self.times: dict[str, list[float]] = defaultdict(list)

    def write(self, source: str, reference: str) -> Counter[str]:
        wanted = typeset(Draft(reference), "fr", TYPOGRAPHY).text
        setting = Setting(Text(source), LANGUAGES, TYPOGRAPHY, "t5-small")
        completer = Completer(setting)
        completer.phrases = own_phrases(setting)
        counts, typed = Counter(characters=len(reference)), ""
        while typed != wanted:
            left = wanted[len(typed) :]
            # Grey text comes only once something has been typed.
            rest, word = self._grey(completer, typed, left) if typed else ("", "")
            key, added = next(
                (key, added)
                for key, added in (("rest", rest), ("word", word), ("typed", left[0]))
                if added and left.startswith(added)
            )
            counts[key] += 1
            typed += added
        return counts

    def _grey(self, completer: Completer, typed: str, left: str) -> tuple[str, str]:
        completer.typed(Text(typed), Text(""))
        spent = 0.0
        while request := completer.wanted:
            shown = completer.suggestion()
            if shown and not left.startswith(shown.first_word().text.plain):
                break  # the rest only adds to a wrong word, so the time that it takes is saved
            start = time.process_time()
            completer.receive(request, self._engine.draft([request])[0])
            spent += time.process_time() - start
            self.times["first word" if request.words else "rest"].append(spent)
            if self._peer and not request.words and len(self.times["rest"]) % PEER_EVERY == 0:
                self.times["paired first word"].append(self.times["first word"][-1])
                self.times["peer's first word"].append(self._peer.time(request.text, typed, 3))
                self.times["paired rest"].append(spent)
                self.times["peer's rest"].append(self._peer.time(request.text, typed, 200))
        shown = completer.suggestion()
        return (shown.text.plain, shown.first_word().text.plain) if shown else ("", "")


def sample(name: str, count: int) -> list[dict[str, str]]:
    (path,) = (DATA / "parallel").glob(f"{name}.en-fr.tsv*")
    return random.Random(8).sample(rows(f"parallel/{path.name}"), count)


def right_links(engine: Drafter) -> str:
    """Of the links of content words, those that Hansards' annotators call sure or possible."""
    verdicts = []
    for row in rows("wordalign/hansards.en-fr.tsv")[DEVELOPMENT_ROWS:]:
        source, target = row["source"], row["target"]
        allowed = parse(row["sure"]) | parse(row["possible"])
        verdicts += (
            (source.count(" ", 0, ours.start), target.count(" ", 0, theirs.start)) in allowed
            for ours, theirs, _ in engine.draft([Request(source, prefix=target, words=0)])[0].links
            if not is_stop_word(theirs.of(target), "fr")
        )
    return f"{np.mean(verdicts):.1%} of {len(verdicts):,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", choices=SETS, default="test")
    parser.add_argument("--sentences", type=int, default=50, help="of each set")
    parser.add_argument("--peer-model", type=Path, help="as converted by drafting.py")
    options = parser.parse_args()
    engine = drafter(threads=1)
    typist = Typist(engine, options.peer_model and Peer(options.peer_model))
    typist.write("The engine is warmed up.", "Le moteur est chaud.")
    typist.times.clear()

    print("| Set | Characters | Typed | Words taken | Rests taken | Keys |\n" + "|---" * 6 + "|")
    found: dict[str, Counter[str]] = {}
    for name in SETS[options.sets]:
        cases = sample(name, options.sentences)
        found[name] = sum((typist.write(c["source"], c["target"]) for c in cases), Counter())
    for name, counts in (found | {"all": sum(found.values(), Counter())}).items():
        keys = [counts[key] for key in ("typed", "word", "rest")]
        figures = (f"{figure:,} |" for figure in (counts["characters"], *keys))
        print(f"| {name} |", *figures, f"{sum(keys) / counts['characters']:.1%} |")

    print("\n| CPU, ms | Times | Mean | Median | p95 |\n" + "|---" * 5 + "|")
    for name, times in typist.times.items():
        figures = (np.mean(times), *np.percentile(times, [50, 95]))
        print(f"| {name} | {len(times):,} |", *(f"{1000 * each:.0f} |" for each in figures))
    print("\nRight links in typed text:", right_links(engine))


if __name__ == "__main__":
    main()
