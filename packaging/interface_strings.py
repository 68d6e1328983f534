"""Brings each catalogue of the interface up to date with the source, and compiles it.

    python packaging/interface_strings.py

Translate the empty entries of resources/assistant_resources/interface/fr.po, then run it again.
Where a word needs two translations, add an entry with the name of a class as its msgctxt.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

from assistant_ui.translation import CATALOGUES, CORE

ROOT = Path(__file__).parents[1]
Key = tuple[str, str | None]  # the English, and its context
_SENTENCE = re.compile(r"\s?(?![A-Z]{5})[A-Z“{].*[a-z]{2} .*(\.|\S\?)\s?", re.DOTALL)


def window_strings(tree: ast.AST) -> Iterator[Key]:
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        place = {"tr": 0, "translate": 1}.get(name, len(call.args))
        for argument in call.args[place : place + 1]:
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                yield argument.value, None


def core_messages(node: ast.AST) -> Iterator[Key]:
    """Every sentence but the docstrings. The values in it become numbered fields."""
    text = ""
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Constant(str(text)):
            pass
        case ast.JoinedStr(parts):
            text = "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
    if _SENTENCE.fullmatch(text):
        yield text, CORE
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)):
            yield from core_messages(child)


def wanted() -> dict[Key, str]:
    """Each with the first file that has it."""
    found: dict[Key, str] = {}
    for folder, extract in (("ui", window_strings), ("assistant", core_messages)):
        for path in sorted((ROOT / folder).rglob("*.py")):
            if "cli" not in path.relative_to(ROOT).parts:
                for key in extract(ast.parse(path.read_bytes())):
                    found.setdefault(key, path.relative_to(ROOT).as_posix())
    return found


def updated(old: Catalog, strings: dict[Key, str]) -> Catalog:
    """Entries that were added by hand stay, as long as their English is in the window."""
    new = Catalog(old.locale, project="Foreword", version="", header_comment="#", fuzzy=False)
    new.msgid_bugs_address, new.last_translator, new.language_team = "", "Model-translated", ""
    new.creation_date, new.revision_date = old.creation_date, old.creation_date
    for (text, context), path in strings.items():
        known = old.get(text, context)
        new.add(text, known.string if known else "", [(path, 0)], context=context)
    for entry in old:
        if entry.context not in (None, CORE) and (entry.id, None) in strings:
            new.add(entry.id, entry.string, context=entry.context)
    for entry in new:
        entry.flags.clear()
    return new


def main() -> None:
    strings = wanted()
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = updated(pofile.read_po(file, path.stem), strings)
        with path.open("wb") as po, path.with_suffix(".mo").open("wb") as mo:
            pofile.write_po(po, catalogue, width=0, include_lineno=False)
            mofile.write_mo(mo, catalogue)
        empty = sum(not entry.string for entry in catalogue)
        print(f"{path.name}: {len(catalogue)} entries, {empty} to translate")


if __name__ == "__main__":
    main()
