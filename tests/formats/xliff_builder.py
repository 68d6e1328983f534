"""Small bilingual files, and translating them."""

from dataclasses import replace

from assistant.formats.documents import read_document, write_document
from assistant.model.segment import Origin, Status
from formats.word_builder import shown, typed, zipped

SDL = ' xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"'
MEMOQ = ' xmlns:mq="MQXliff"'
PHRASE = ' xmlns:m="http://www.memsource.com/mxlf/2.0" m:level="2"'
EN_FR = ' source-language="en" target-language="fr"'


def xliff(*units, root="", file=EN_FR, header="", before=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\r\n'
        f'<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2"{root}>{before}'
        f'<file original="a" datatype="plaintext"{file}><header>{header}</header>'
        f"<body>{''.join(units)}</body></file></xliff>"
    ).encode()


def unit(source, rest="", attributes=""):
    return f'<trans-unit id="u"{attributes}><source>{source}</source>{rest}</trans-unit>'


def marks(*texts):
    return " ".join(f'<mrk mtype="seg" mid="{n}">{text}</mrk>' for n, text in enumerate(texts, 1))


def trados_unit(sources, targets, *definitions):
    listed = "".join(f'<sdl:seg id="{n}" {d} />' for n, d in enumerate(definitions, 1))
    rest = f"<seg-source>{marks(*sources)}</seg-source><target>{marks(*targets)}</target>"
    return unit(" ".join(sources), f"{rest}<sdl:seg-defs>{listed}</sdl:seg-defs>")


def xliff2(*units, root=' trgLang="fr"'):
    return (
        f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en"{root}>'
        f'<file id="f">{"".join(units)}</file></xliff>'
    ).encode()


def unit2(*parts, attributes=""):
    return f'<unit id="u"{attributes}>{"".join(parts)}</unit>'


def segment2(source, target=None, attributes=""):
    translated = "" if target is None else f"<target>{target}</target>"
    return f"<segment{attributes}><source>{source}</source>{translated}</segment>"


def package(files, *targets, comment=""):
    directions = "".join(
        f'<LanguageDirection SourceLanguageCode="en" TargetLanguageCode="{target}" />'
        for target in targets
    )
    project = (
        f'<PackageProject Comment="{comment}" PackageType="ProjectPackage">\r\n'
        f"<LanguageDirections>{directions}</LanguageDirections></PackageProject>"
    )
    return zipped({"Job.sdlproj": project, **files})


def bilingual_files(sources):
    """One of each ending."""
    plain = xliff(*map(unit, sources))
    trados = xliff(trados_unit(sources, [""] * len(sources), *[""] * len(sources)), root=SDL)
    memoq = xliff(*(unit(s, "<target/>", ' mq:status="NotStarted"') for s in sources), root=MEMOQ)
    phrase = xliff(*(unit(s, "<target/>", ' m:confirmed="0"') for s in sources), root=PHRASE)
    return {
        ".xlf": plain,
        ".xliff": xliff2(unit2(*map(segment2, sources))),
        ".sdlxliff": trados,
        **dict.fromkeys((".sdlppx", ".sdlrpx"), package({"fr/a.sdlxliff": trados}, "fr")),
        ".mqxliff": memoq,
        ".mqxlz": zipped({"document.mqxliff": memoq, "skeleton.xml": "<skeleton/>"}),
        ".mxliff": phrase,
    }


def segments_of(data, name="a.xlf", **languages):
    return read_document(name, data, **languages)[1]


def pairs(data, name="a.xlf"):
    return [(shown(s.source), s.target and shown(s.target)) for s in segments_of(data, name)]


def write(data, *targets, name="a.xlf", status=Status.CONFIRMED, origin=Origin.ENGINE, score=None):
    """A target of `...` leaves its segment as it is."""
    document, segments = read_document(name, data, target_language="fr")
    changes = {"status": status, "origin": origin, "score": score}
    changed = [
        segment if target is ... else replace(segment, target=typed(target), **changes)
        for segment, target in zip(segments, targets, strict=True)
    ]
    return write_document(document, changed)


def xml(data, *targets, **options):
    return write(data, *targets, **options).data.decode()
