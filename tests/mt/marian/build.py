"""Builds the small Marian checkpoints that the tests install, with transformers and PyTorch.

    python tests/mt/marian/build.py [NAME…]

Each folder is what `save_pretrained` writes, with transformers' own tokens and log probabilities
for some sentences in `expected.json`. `toy` is trained, for about three minutes, to translate a toy
grammar from English to French and Chinese and from French to English. The others are untrained,
and differ from it as published checkpoints differ from each other.
"""

import io
import json
import sys
import tempfile
from pathlib import Path
from random import Random

import torch
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from assistant.mt.checkpoints.probes import probe_words

# English, French, Chinese. Every French noun is masculine and takes "le".
NOUNS = [
    ("report", "rapport", "报告"), ("committee", "comité", "委员会"), ("budget", "budget", "预算"),
    ("doctor", "médecin", "医生"), ("heart", "cœur", "心脏"), ("market", "marché", "市场"),
    ("council", "conseil", "理事会"), ("treaty", "traité", "条约"), ("dog", "chien", "狗"),
    ("garden", "jardin", "花园"), ("book", "livre", "书"), ("bridge", "pont", "桥"),
    ("canoe", "canoë", "独木舟"), ("corn", "maïs", "玉米"), ("ship", "navire", "船"),
    ("ship", "bateau", "船"), ("neighbour", "voisin", "邻居"),
    ("knot", "noeud", "结"),
]  # fmt: skip
ADJECTIVES = [
    ("red", "rouge", "红色"), ("annual", "annuel", "年度"), ("green", "vert", "绿色"),
    ("public", "public", "公共"), ("heavy", "lourd", "沉重"), ("modern", "moderne", "现代"),
]  # fmt: skip
VERBS = [
    ("sees", "voit", "看见"), ("approves", "approuve", "批准"), ("follows", "suit", "跟随"),
    ("finds", "trouve", "找到"), ("protects", "protège", "保护"), ("wants", "veut", "想要"),
]  # fmt: skip
LISTED = list(zip(*map(probe_words, ("en", "fr", "zh")), strict=True))
DIRECTIONS = [(0, 1, ">>fra<<"), (0, 1, ">>fra<<"), (1, 0, ">>eng<<"), (0, 2, ">>cmn_Hans<<")]
CHECKED = [
    ("The red dog sees the heavy canoe.", "Le chien rouge voit le canoë lourd."),
    ("Japan, 46, weeks, Zoë ☃.", "Japon, 46, semaines."),
]
STEPS = 3000

TOY = {"d_model": 64, "layers": (2, 2), "heads": (4, 4), "activation_function": "swish"}
SMALL = TOY | {"d_model": 32}
VARIANTS = {
    # As the first OPUS-MT models were saved.
    "legacy": SMALL | {"layers": (1, 1), "file": "legacy"},
    # As tc-big is, but for its size.
    "big": SMALL | {"layers": (2, 1), "activation_function": "relu", "file": "zip", "half": True},
    "separate": SMALL
    | {"layers": (1, 2), "heads": (2, 4), "activation_function": "gelu", "half": True}
    | {"share_encoder_decoder_embeddings": False, "scale_embedding": False},
}


def phrase(random):
    noun, (red, rouge, hong) = random.choice(NOUNS), random.choice(ADJECTIVES)
    if random.random() < 0.15:  # an unknown word is copied
        noun = ("".join(random.choices("abcdefghijklmnopqrstuvz", k=random.randint(3, 6))),) * 3
    if random.random() < 0.5:
        return f"the {noun[0]}", f"le {noun[1]}", noun[2]
    return f"the {red} {noun[0]}", f"le {noun[1]} {rouge}", hong + noun[2]


def sentence(random):
    """In the three languages."""
    if random.random() < 0.25:
        items = random.sample(LISTED, random.randint(2, 6))
        return [", ".join(words) + "." for words in zip(*items, strict=True)]
    parts = [phrase(random), random.choice(VERBS), phrase(random)]
    if random.random() < 0.4:
        parts += [("and", "et", "和"), phrase(random)]
    english, french, chinese = zip(*parts, strict=True)
    return (
        "T" + " ".join(english)[1:] + ".",
        "L" + " ".join(french)[1:] + ".",
        "".join(chinese) + "。",
    )


def example(random):
    (source, target, token), texts = random.choice(DIRECTIONS), sentence(random)
    return token, texts[source], texts[target]


def tokenizer_for(folder, is_separate):
    """Two SentencePiece models, and numbers for their pieces in another order, as Marian has."""
    random, sides = Random(1), []
    _, *texts = zip(*(example(random) for _ in range(4000)), strict=True)
    for name, lines, size in zip(("source", "target"), texts, (190, 280), strict=True):
        SentencePieceTrainer.train(
            sentence_iterator=iter(lines), model_writer=(proto := io.BytesIO()), vocab_size=size,
            character_coverage=1, normalization_rule_name="identity", minloglevel=2, num_threads=1,
        )  # fmt: skip
        (folder / f"{name}.spm").write_bytes(proto.getvalue())
        sides.append(
            SentencePieceProcessor(model_proto=proto.getvalue()).id_to_piece([*range(3, size)])
        )
    sides[0] += [token for *_, token in DIRECTIONS]
    tables = sides if is_separate else [sides[0] + sides[1]]
    for name, pieces in zip(("vocab", "target_vocab"), tables, strict=False):
        ordered = ["</s>", "<unk>", *sorted(set(pieces))]
        ordered.insert(2 if is_separate else len(ordered), "<pad>")
        (folder / f"{name}.json").write_text(json.dumps({p: n for n, p in enumerate(ordered)}))
    files = [str(folder / name) for name in ("source.spm", "target.spm", "vocab.json")]
    return MarianTokenizer(
        *files, str(folder / "target_vocab.json") if is_separate else None,
        source_lang="en+fr", target_lang="fr+en+zh", separate_vocabs=is_separate,
    )  # fmt: skip


def model_for(tokenizer, layers, heads, **settings):
    width, pad = 2 * settings["d_model"], tokenizer.pad_token_id
    config = MarianConfig(
        vocab_size=len(tokenizer.encoder), decoder_vocab_size=len(tokenizer.decoder),
        encoder_layers=layers[0], decoder_layers=layers[1],
        encoder_attention_heads=heads[0], decoder_attention_heads=heads[1],
        encoder_ffn_dim=width, decoder_ffn_dim=width, max_position_embeddings=64, dropout=0.0,
        pad_token_id=pad, decoder_start_token_id=pad, init_std=0.08,
        **{"scale_embedding": True} | settings,
    )  # fmt: skip
    return MarianMTModel(config)


def batch(tokenizer, examples):
    sources = [f"{token} {source}" for token, source, _ in examples]
    targets = [target for *_, target in examples]
    found = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    found["labels"][found["labels"] == tokenizer.pad_token_id] = -100
    return found


def train(model, tokenizer):
    random, optimiser = Random(2), torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, STEPS, pct_start=0.1)
    for step in range(STEPS):
        loss = model(**batch(tokenizer, [example(random) for _ in range(32)])).loss
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimiser.step(), schedule.step(), optimiser.zero_grad()
        if step % 250 == 0:
            print(step, round(loss.item(), 3), flush=True)


def expectations(model, tokenizer, is_trained):
    for source, target in CHECKED:
        inputs = batch(tokenizer, [(">>fra<<", source, target)])
        tokens, labels = inputs["input_ids"][0].tolist(), inputs["labels"][0].tolist()
        logits = model(**inputs).logits[0, :, ::7]
        found = {"source": source, "target": target, "tokens": tokens, "labels": labels}
        yield found | {"every_seventh_logit": logits.double().round(decimals=2).tolist()}
    random = Random(3)
    for token, source, target in (example(random) for _ in range(40 * is_trained)):
        inputs = tokenizer(f"{token} {source}", return_tensors="pt")
        banned = [[tokenizer.pad_token_id]]
        (best,) = model.generate(**inputs, num_beams=4, max_length=60, bad_words_ids=banned)
        draft = tokenizer.decode(best, skip_special_tokens=True)
        yield {"token": token, "source": source, "target": target, "draft": draft}


def build(name, folder):
    torch.manual_seed(0)
    settings = dict(VARIANTS.get(name) or TOY | {"half": True})
    file, is_half = settings.pop("file", None), settings.pop("half", False)
    with tempfile.TemporaryDirectory() as scratch:
        tokenizer = tokenizer_for(Path(scratch), "share_encoder_decoder_embeddings" in settings)
        tokenizer.save_pretrained(folder)
    model = model_for(tokenizer, **settings)
    model.final_logits_bias.normal_(0, 0.5)
    if name == "toy":
        train(model, tokenizer)
    with torch.no_grad():
        for weights in model.parameters():
            if name != "toy" and weights.dim() == 1:  # or a forgotten bias would not show
                weights += torch.randn_like(weights) * 0.2
        model = (model.half() if is_half else model).eval()
        model.save_pretrained(folder)
        if file:
            (folder / "model.safetensors").unlink()
            path, is_zip = folder / "pytorch_model.bin", file == "zip"
            torch.save(model.state_dict(), path, _use_new_zipfile_serialization=is_zip)
        expected = list(expectations(model.float(), tokenizer, name == "toy"))
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in expected)
    (folder / "expected.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    torch.set_num_threads(1)
    for name in sys.argv[1:] or [*VARIANTS, "toy"]:
        build(name, Path(__file__).parent / name)
