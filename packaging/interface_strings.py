"""Brings each catalogue of the interface up to date with the source, and compiles it.

    python packaging/interface_strings.py [--list] [--fill FILE] [--language fr]

Translate the empty entries of resources/assistant_resources/interface/fr.po, then run it again.
docs/interface.md says how, and which entries are added by hand.
"""

import argparse
import ast
import io
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, mofile, pofile

from assistant.mt.catalogue import all_models
from assistant.workflow.engines.registry import all_kinds
from assistant_ui.translation import CATALOGUES, CORE

ROOT = Path(__file__).parents[1]
Key = tuple[str, str | None]  # the English, and its context
_SENTENCE = re.compile(r"\s?(?![A-Z]{5})[A-Z“{].*[a-z]{2} .*(\.|\S\?|\.\s?\{\})\s?", re.DOTALL)
# The window shows no sentence of these: they serve commands, or write files, which are in English.
_UNSEEN = re.compile(
    r"assistant/(cli/|checks/(?!kinds)|difficulty/|formats/(post_edits|review_table/writing)"
    r"|memory/index_files|references/comparison/report|workflow/(batch|comparing/earlier"
    r"|checking/(checking|choices|report)|difficulty/studies|lifting/highlighted|reviewing/report"
    r"|scoring/(export|files)|updating/text|reading_back/alignment)\."
    r"|mt/remote/openai_prompt|server/(?!gate|access|waiting)|workflow/serving/(?!rights|tokens|scheduler))"
)
_NAMED_FIELD = re.compile(r"\{[a-z_]+\}")
_LISTED = re.compile(r"^(?:(\d+)|(\w+): (.+) =>) (.+)$", re.MULTILINE)
_MNEMONIC = re.compile(r"&[^\s&]")
_FRENCH_SPACE = re.compile(r"(?<=«) | (?=[»:;?!%])")


def literals(node: ast.AST) -> Iterator[str]:
    """Every string but docstrings and the checks' examples. The values in it become fields."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Call(ast.Name("Example")):
            return
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)):
            yield from literals(child)


def window_strings(tree: ast.AST) -> Iterator[Key]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("tr") | ast.Attribute(attr="tr"), [ast.Constant(str(text)), *_]):
                yield text, None
            case ast.Call(
                ast.Name("translate") | ast.Attribute(attr="translate"),
                [_, ast.Constant(str(text)), *_],
            ):
                yield text, None


def check_strings(tree: ast.AST) -> Iterator[Key]:
    """What the checks report, and their titles."""
    yield from ((text, "Checks") for text in literals(tree) if _SENTENCE.fullmatch(text))
    for node in ast.walk(tree):
        match node:
            case ast.Assign(
                [ast.Tuple([_, ast.Name("title"), *_])], ast.Tuple([_, ast.Constant(str(text)), *_])
            ) | ast.Assign([ast.Name("title")], ast.Constant(str(text))):
                yield text, "Checks"


def core_messages(tree: ast.AST) -> Iterator[Key]:
    sentences = filter(_SENTENCE.fullmatch, literals(tree))
    return ((_NAMED_FIELD.sub("{}", text.strip()), CORE) for text in sentences)


def _extractor(path: str) -> Callable[[ast.AST], Iterator[Key]] | None:
    if path == "ui/assistant_ui/support/probe.py":  # it reports as the core does
        return core_messages
    if path.startswith("ui/"):
        return window_strings
    if path.startswith("assistant/checks/kinds/"):
        return check_strings
    return None if _UNSEEN.match(path) else core_messages


def read_source() -> tuple[dict[Key, str], set[str]]:
    """The strings to translate, each with the first file that has it; and all that could be."""
    wanted: dict[Key, str] = {}
    known: set[str] = set()
    for folder in ("ui", "assistant"):
        for path in sorted(p.relative_to(ROOT).as_posix() for p in (ROOT / folder).rglob("*.py")):
            tree = ast.parse((ROOT / path).read_bytes())
            known.update(map(str.strip, literals(tree)))
            if extract := _extractor(path):
                for key in extract(tree):
                    wanted.setdefault(key, path)
    for name, kind in all_kinds().items():
        texts = [kind.title]
        for option in kind.options:
            texts += (option.label, option.hint, *map(str.capitalize, option.choices))
        for text in filter(None, texts):
            wanted.setdefault((text, CORE), f"assistant/mt/remote/{name}.py")
    for model in all_models():
        wanted[model.description, CORE] = "resources/assistant_resources/models.toml"
    return wanted, known


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, path.stem)


def updated(path: Path, wanted: dict[Key, str], known: set[str]) -> Catalog:
    """Entries that were added by hand stay, as long as their English is in the source."""
    old = read(path)
    new = Catalog(old.locale, project="Foreword", version="", header_comment="#", fuzzy=False)
    new.last_translator, new.language_team = old.last_translator, old.language_team
    new.creation_date = new.revision_date = old.creation_date
    for (text, context), place in wanted.items():
        entry = old.get(text, context)
        new.add(text, entry.string if entry else "", [(place, 0)], context=context)
    for entry in old:
        if entry.context and entry.string and not entry.locations and entry.id in known:
            new.add(entry.id, entry.string, context=entry.context)
    for entry in new:
        entry.flags.clear()
    return new


def compiled(catalogue: Catalog) -> bytes:
    mofile.write_mo(made := io.BytesIO(), catalogue)
    return made.getvalue()


def _fields(text: str) -> list[tuple[str, str | None]]:
    """Numbered, because a translation may put them in another order."""
    found = ((name, form) for _, name, form, _ in Formatter().parse(text) if name is not None)
    return sorted((name or str(place), form) for place, (name, form) in enumerate(found))


def fault(english: str, translation: str) -> str:
    """What would break the window, if anything."""
    if _fields(english) != _fields(translation):
        return "its fields differ"
    if len(_MNEMONIC.findall(english)) != len(_MNEMONIC.findall(translation)):
        return "its mnemonics differ"
    if any(english.count(mark) != translation.count(mark) for mark in ("\t", ";;", "(*.")):
        return "its tabs or file patterns differ"
    return ""


def print_empty(catalogue: Catalog) -> None:
    place = None
    for number, entry in enumerate(catalogue):
        if not entry.string:
            if place != (place := entry.locations[0][0]):
                print(f"# {place}")
            print(number, str(entry.id).replace("\n", "\\n").replace("\t", "\\t"))


def fill(catalogue: Catalog, listing: str) -> None:
    """From lines as `print_empty` gives them, with the translation in place of the English.

    A line `CONTEXT: English => translation` adds an entry or changes one.
    """
    entries = list(catalogue)
    for found in _LISTED.finditer(listing):
        number, context, english, text = (
            part.replace("\\n", "\n").replace("\\t", "\t") for part in found.groups("")
        )
        if number:
            entry = entries[int(number)]
        else:
            within = None if context == "window" else context
            entry = catalogue.get(english, within) or catalogue.add(english, context=within)
        if str(catalogue.locale) == "fr":
            text = _FRENCH_SPACE.sub("\u00a0", text).replace("'", "’")
        if why := "it is not empty" if number and entry.string else fault(str(entry.id), text):
            print(f"Left out, because {why}: {entry.id}", file=sys.stderr)
        else:
            entry.string = text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--language", default="fr")
    parser.add_argument("--list", action="store_true", help="print the empty entries, numbered")
    parser.add_argument("--fill", type=Path, metavar="FILE", help="take that list back, translated")
    asked = parser.parse_args()
    path = CATALOGUES / f"{asked.language}.po"
    path.touch()
    if asked.fill:  # the source is not read again, which could change the numbers
        fill(catalogue := read(path), asked.fill.read_text(encoding="utf-8"))
    else:
        catalogue = updated(path, *read_source())
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    if asked.list:
        print_empty(catalogue)
    empty = sum(not entry.string for entry in catalogue)
    print(f"# {path.name}: {len(catalogue)} entries, {empty} to translate")


if __name__ == "__main__":
    main()
