"""The alignment heads that installing would choose for t5-small, against those of the catalogue.

Those were found with a word aligner's links. Both sets, and the four worst heads, draft sentences
with terms. "Met" is by the search alone, before any repair.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from assistant.model.document import LanguagePair
from assistant.mt.catalogue import find_model
from assistant.mt.checkpoints.checkpoint import CONFIG, open_weights, read_table
from assistant.mt.checkpoints.forcing import alignment_scores, best_heads
from assistant.mt.checkpoints.hub import download
from assistant.mt.checkpoints.probes import probes
from assistant.mt.embedded.engine import EmbeddedEngine
from assistant.mt.embedded.loading import load
from assistant.mt.embedded.t5 import T5
from assistant.mt.engine import Request
from corpora import bleu, ter, with_terms

EN_FR = LanguagePair("en", "fr")
SENTENCES = 120


def main() -> None:
    installed, cases = find_model("t5-small"), with_terms("sap.en-fr")[:SENTENCES]
    checkpoint = download(installed, lambda done, total: None)
    with tempfile.TemporaryDirectory() as scratch, open_weights(checkpoint) as weights:
        model = replace(installed, staged=shutil.copytree(installed.folder, Path(scratch, "t5")))
        network = T5(read_table(checkpoint / CONFIG), weights)
        network.write_decoder(model.folder / "decoder.onnx", None)
        scores = alignment_scores(load(model, EN_FR, 1), probes(EN_FR))
        for name, heads in (
            ("catalogue", model.alignment_heads),
            ("automatic", best_heads(scores)),
            ("worst", np.argsort(scores)[:4].tolist()),
        ):
            network.write_decoder(model.folder / "decoder.onnx", heads)
            requests = [Request(case.source, case.answers) for case in cases]
            drafts = [best for best, *_ in EmbeddedEngine(model, EN_FR, 1).translate(requests)]
            met = sum(len(d.placements) for d in drafts) / sum(len(c.answers) for c in cases)
            texts = [draft.text for draft in drafts]
            scored = f"BLEU {bleu(texts, cases):.1f}, TER {ter(texts, cases):.1f}"
            print(f"{name} {heads}: met {met:.1%}, {scored}")


if __name__ == "__main__":
    main()
