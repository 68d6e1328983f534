"""Bilingual files from other tools and test suites, judged by the standard library's parser."""

import io
import re
import zipfile
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from assistant.formats.documents import read_document, write_document
from assistant.formats.memories.files import read_units
from assistant.model.errors import InputError
from assistant.model.segment import Origin, Status
from assistant.model.text import Text
from corpora import DATA, needs_corpora
from formats.xliff_builder import package, unit, xliff

pytestmark = needs_corpora

FILES = sorted([*DATA.glob("formats/*xliff*/*"), *DATA.glob("formats/sdlppx/*")])
REFUSED = ("oasis-bad_NoFile.xlf", "matecat-with-segment-state.xliff")
ACCENTS = str.maketrans("aeiou", "áéíóú")
STATING = {
    *("state", "subState", "approved", "target-language", "trgLang", "conf", "origin"),
    *("origin-system", "percent", "struct-match", "text-match", "status", "confirmed"),
    *("trans-origin", "level-edited"),
}
WHOLE = ("x", "ph", "it", "bx", "ex", "bpt", "ept", "sc", "ec", "cp")


def name(element):
    return element.tag.rpartition("}")[2]


def child(element, wanted):
    return next((inner for inner in element if name(inner) == wanted), None)


def tree(data):
    if zipfile.is_zipfile(io.BytesIO(data)):
        data = zipfile.ZipFile(io.BytesIO(data)).read("fr-CA/Test.docx.sdlxliff")
    return ElementTree.fromstring(re.sub(rb"&#x(03|1F);|[\x00-\x08\x0e-\x1f]", b"", data))


def skeleton(element, parent=""):
    """All but the targets of segments, and what states their status."""
    own = name(element)
    ours = {
        "trans-unit": "target",
        "segment": "target",
        "ignorable": "target",
        "seg": "prev-origin",
    }
    stated = {k: v for k, v in element.items() if k.rpartition("}")[2] not in STATING}
    is_text = own in ("source", "seg-source") or parent == "source"
    inner = [skeleton(e, "source" if is_text else own) for e in element if name(e) != ours.get(own)]
    texts = [element.text or "", *(e.tail or "" for e in element)]
    return element.tag, stated, texts if is_text else "".join(texts).strip(), inner


def sides(root):
    """The source and target of each segment."""
    for holder in root.iter():
        if name(holder) in ("trans-unit", "segment"):
            source, target = child(holder, "source"), child(holder, "target")
            segmented = child(holder, "seg-source")
            ours, theirs = (
                {} if e is None else {m.get("mid"): m for m in e.iter() if m.get("mtype") == "seg"}
                for e in (segmented, target)
            )
            yield from ((ours[id], theirs.get(id)) for id in ours) if theirs else [(source, target)]


def words(element):
    inside = ((words(e) if name(e) not in WHOLE else "") + (e.tail or "") for e in element)
    return (element.text or "") + "".join(inside)


def codes(element, names):
    return Counter((name(e), e.get("id")) for e in element.iter() if name(e) in names)


def drafted(document, segments, target):
    changes = {"status": Status.DRAFT, "origin": Origin.ENGINE}
    return write_document(
        document, [replace(s, target=target(s.source), **changes) for s in segments]
    )


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_round_trips(path):
    data = path.read_bytes()
    if path.name in REFUSED:
        with pytest.raises(InputError, match=rf"{path.name}, line \d"):
            read_document(path.name, data)
        return
    document, segments = read_document(path.name, data)
    document = replace(document, target_language=document.target_language or "fr")
    assert write_document(document, segments).data == data or path.suffix == ".sdlppx"
    before = tree(data)

    def pseudo(text):
        return replace(text, plain=text.plain.translate(ACCENTS) + "§")

    for target in (lambda text: text, pseudo):
        written = drafted(document, segments, target)
        assert (skeleton(tree(written.data)), written.repaired) == (skeleton(before), ())
        back = read_document(path.name, written.data)[1]
        assert [(s.target.plain, s.status) for s in back] == [
            (target(s.source).plain, Status.DRAFT) for s in segments
        ]

    untagged = drafted(document, segments, lambda text: Text("Tout autre §chose"))
    for result, kept in ((written, (*WHOLE, "g", "pc")), (untagged, ("x", "ph", "sc", "ec"))):
        translated = [
            (s, t) for s, t in sides(tree(result.data)) if t is not None and "§" in words(t)
        ]
        assert len(translated) == len(segments)
        for source, target in translated:
            assert codes(source, kept) <= codes(target, kept)
            if result is written:
                expected, found = (words(e).translate(ACCENTS).split() for e in (source, target))
                assert "".join(found).replace("§", "") == "".join(expected).replace("§", "")


def test_a_package_gives_its_memory_too(tmp_path):
    memory = DATA / "formats/sdltm/rws-SDL-Import-EN-FR.sdltm"
    files = {
        "fr/a.sdlxliff": xliff(unit("Cat", "<target>Chat</target>")),
        "Tm/a.sdltm": memory.read_bytes(),
    }
    (path := tmp_path / "a.sdlppx").write_bytes(package(files, "fr"))
    own, held = ([u.variants for u in read_units(p, print)] for p in (path, memory))
    assert held
    assert (own[0][1].text.plain, own[1:]) == ("Chat", held)
