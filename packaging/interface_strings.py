"""Brings each catalogue of the interface up to date with the source, and compiles it.

    python packaging/interface_strings.py

Translate the empty entries of resources/assistant_resources/interface/fr.po, then run it again.
docs/interface.md says which entries are added by hand.
"""

import ast
import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from assistant.mt.catalogue import all_models
from assistant_ui.translation import CATALOGUES, CORE

ROOT = Path(__file__).parents[1]
Key = tuple[str, str | None]  # the English, and its context
_SENTENCE = re.compile(r"\s?(?![A-Z]{5})[A-Z“{].*[a-z]{2} .*(\.|\S\?|\.\s?\{\})\s?", re.DOTALL)
# The window shows no sentence of these: they serve commands, or write files, which are in English.
_UNSEEN = re.compile(
    r"assistant/(cli/|checks/(?!kinds)|difficulty/|formats/(post_edits|review_table/writing)"
    r"|memory/index_files|references/comparison/report|workflow/(batch|comparing/earlier"
    r"|checking/(checking|choices|report)|difficulty/studies|lifting/highlighted|reviewing/report"
    r"|scoring/(export|files)|updating/text|reading_back/alignment)\.)"
)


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
            case ast.Call(ast.Attribute(attr="translate"), [_, ast.Constant(str(text)), *_]):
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
    return ((text.strip(), CORE) for text in literals(tree) if _SENTENCE.fullmatch(text))


def _extractor(path: str) -> Callable[[ast.AST], Iterator[Key]] | None:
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
    for model in all_models():
        wanted[model.description, CORE] = "resources/assistant_resources/models.toml"
    return wanted, known


def updated(path: Path, wanted: dict[Key, str], known: set[str]) -> Catalog:
    """Entries that were added by hand stay, as long as their English is in the source."""
    with path.open("rb") as file:
        old = pofile.read_po(file, path.stem)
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


def main() -> None:
    source = read_source()
    for path in CATALOGUES.glob("*.po"):
        catalogue = updated(path, *source)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        empty = sum(not entry.string for entry in catalogue)
        print(f"{path.name}: {len(catalogue)} entries, {empty} to translate")


if __name__ == "__main__":
    main()
