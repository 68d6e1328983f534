"""A Marian model of OPUS-MT's size, side by side with CTranslate2 (int8) and t5-small.

    marian.py FOLDER

FOLDER gets an untrained checkpoint with the layers and vocabulary size of opus-mt-en-fr, so this
measures the network alone: both sides are made to write each sentence's reference, a token a step
in batches of 32, on one thread. It says nothing of quality. Times are CPU times.
"""

import io
import json
import sys
import time
from dataclasses import replace
from pathlib import Path

from sentencepiece import SentencePieceProcessor, SentencePieceTrainer

from assistant.model.document import LanguagePair
from assistant.mt.catalogue import find_model, own_model
from assistant.mt.checkpoints.converting import convert
from assistant.mt.embedded.loading import load
from assistant.mt.embedded.network import Decoding
from corpora import longest_documents

EN_FR = LanguagePair("en", "fr")
JOINT_PIECES, OWN_PIECES = 59_514, 32_000
SENTENCES, BATCH = 96, 32


def write_checkpoint(folder: Path) -> None:
    """Real pieces for the sample, padded with unused ones to the size of a real vocabulary."""
    import torch
    from transformers import MarianConfig, MarianMTModel

    folder.mkdir(parents=True)
    documents = longest_documents("parallel/tico19-dev.en-fr.tsv", 99).values()
    cases, pieces = [case for document in documents for case in document], ["</s>", "<unk>"]
    for side, field in (("source", "source"), ("target", "reference")):
        SentencePieceTrainer.train(
            sentence_iterator=(getattr(case, field) for case in cases),
            model_writer=(proto := io.BytesIO()),
            vocab_size=3000,
            minloglevel=2,
        )
        (folder / f"{side}.spm").write_bytes(proto.getvalue())
        own = SentencePieceProcessor(model_proto=proto.getvalue()).id_to_piece([*range(3, 3000)])
        pieces += own
    pieces = [*dict.fromkeys(pieces)]
    # Rows that the table does not name stand for the source's own pieces, which we do not score.
    pieces += [f"unused{n}" for n in range(OWN_PIECES - len(own))]
    numbers = {piece: n for n, piece in enumerate(pieces)} | {"<pad>": JOINT_PIECES - 1}
    (folder / "vocab.json").write_text(json.dumps(numbers))
    sizes = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    config = MarianConfig(
        vocab_size=JOINT_PIECES,
        d_model=512,
        activation_function="swish",
        scale_embedding=True,
        pad_token_id=JOINT_PIECES - 1,
        decoder_start_token_id=JOINT_PIECES - 1,
        **{f"{stack}_{key}": n for key, n in sizes.items() for stack in ("encoder", "decoder")},
    )
    config.save_pretrained(folder)
    torch.save(MarianMTModel(config).state_dict(), folder / "pytorch_model.bin")


def write_peer(checkpoint: Path, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):
        def load_tokenizer(self, *arguments, **options):
            tokenizer = super().load_tokenizer(*arguments, **options)
            unnamed = set(range(JOINT_PIECES)).difference(tokenizer.encoder.values())
            tokenizer.encoder |= {f"source{n}": n for n in unnamed}
            return tokenizer

    Converter(str(checkpoint)).convert(str(folder), quantization="int8")


def cpu_time(work, *arguments) -> float:
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def ours(network, batches) -> None:
    for batch in batches:
        decoding = Decoding(network, [source for source, _ in batch], [[]] * len(batch))
        live = list(range(len(batch)))
        for step in range(max(len(target) for _, target in batch)):
            before, live = live, [n for n in live if step < len(batch[n][1])]
            decoding.step(live, [*map(before.index, live)], [batch[n][1][step] for n in live])


def theirs(translator, batches, pieces) -> None:
    for batch in batches:
        sources, targets = (
            [[pieces[t] for t in s] for s in side] for side in zip(*batch, strict=True)
        )
        ended = [[*target[1:], "</s>"] for target in targets]
        translator.translate_batch(sources, ended, beam_size=1)


def main(folder: Path) -> None:
    import ctranslate2

    checkpoint, peer = folder / "checkpoint", folder / "peer"
    if not checkpoint.exists():
        write_checkpoint(checkpoint)
    if not peer.exists():
        write_peer(checkpoint, peer)
    model = replace(own_model("untrained", ["en"], ["fr"]), staged=folder / "ours")
    model.folder.mkdir(exist_ok=True)
    print(f"Converting and choosing heads: {cpu_time(convert, model, checkpoint):.1f} s")
    network, vocabulary, _ = load(model, EN_FR, 1)
    (document,) = longest_documents("parallel/tico19-dev.en-fr.tsv", 1).values()
    sample = [
        ([*vocabulary.source.encode(c.source), 0], [0, *vocabulary.encode(c.reference)])
        for c in document[:SENTENCES]
    ]
    sample.sort(key=lambda pair: len(pair[0]))
    pieces = {n: p for p, n in json.loads((checkpoint / "vocab.json").read_bytes()).items()}
    translator = ctranslate2.Translator(str(peer), compute_type="int8", intra_threads=1)
    t5 = load(find_model("t5-small"), EN_FR, 1).network
    for name, batches in (
        ("in batches", [sample[at : at + BATCH] for at in range(0, len(sample), BATCH)]),
        ("one by one", [[pair] for pair in sample[::6]]),
    ):
        count = sum(map(len, batches))
        runs = (theirs, translator, batches, pieces), (ours, network, batches), (ours, t5, batches)
        times = [1000 * cpu_time(*run) / count for run in runs]
        print(f"{name} ({count}), ms a sentence for the peer, us and t5-small:", *map(round, times))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
