"""Builds small presentations, workbooks, OpenDocument texts and PDF files."""

import posixpath

from formats.word_builder import OFFICE, zipped

_DRAWING = (
    f'xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:c="{OFFICE}/drawingml/2006/chart" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships"'
)
_ODF = " ".join(
    f'xmlns:{name.partition("=")[0]}="urn:oasis:names:tc:opendocument:xmlns:'
    f'{name.rpartition("=")[2]}:1.0"'
    for name in (
        *("office", "style", "text", "table", "draw=drawing"),
        *("fo=xsl-fo-compatible", "svg=svg-compatible"),
    )
)


def _package(namespace, main, parts):
    """Each part is its name, its root, that root's content and the parts that it refers to."""

    def relationships(links):
        listed = "".join(
            f'<Relationship Id="{target}" Target="/{target}.xml" Type="{OFFICE}/{kind}"/>'
            for target, kind in links.items()
        )
        return (
            f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'
        )

    files = {"_rels/.rels": relationships({main: "officeDocument"})}
    for name, root, content, links in parts:
        xmlns = f'xmlns="{OFFICE}/{namespace}/2006/main" {_DRAWING}'
        files[f"{name}.xml"] = f"<{root} {xmlns}>{content}</{root.split()[0]}>"
        files[posixpath.join("_rels", f"{name}.xml.rels")] = relationships(links)
    return zipped(files)


def words(text, properties="", content=""):
    return f"<a:r><a:rPr {properties}>{content}</a:rPr><a:t>{text}</a:t></a:r>"


def shape(*runs, identity="", role="", style=""):
    return (
        f"<sp><nvSpPr><cNvPr {identity}/><nvPr>{role and f'<ph {role}/>'}</nvPr></nvSpPr>"
        f"<txBody><a:lstStyle>{style}</a:lstStyle><a:p>{''.join(runs)}</a:p></txBody></sp>"
    )


def pptx(*slides, hidden=(), **related):
    """The first slide refers to each related part, which is given by its kind."""
    names = [f"slide{len(slides) - index}" for index in range(len(slides))]
    listed = "".join(f'<sldId id="1" r:id="{name}"/>' for name in names)
    parts = [
        ("deck", "presentation", f"<sldIdLst>{listed}</sldIdLst>", dict.fromkeys(names, "slide"))
    ]
    for number, (name, slide) in enumerate(zip(names, slides, strict=True), 1):
        links = {kind: kind for kind in related if number == 1}
        parts.append((name, 'sld show="0"' if number in hidden else "sld", slide, links))
    parts += [(kind, kind, content, {}) for kind, content in related.items()]
    return _package("presentationml", "deck", parts)


def row(number, *cells, attributes=""):
    """A number stands for that shared string, "=" starts a formula, and other text is inline."""
    xml = ""
    for letter, cell in zip("ABCDEFGH", cells, strict=False):
        if isinstance(cell, int):
            kind, content = "s", f"<v>{cell}</v>"
        elif cell.startswith("="):
            kind, content = "str", f"<f>{cell[1:]}</f><v>result</v>"
        else:
            kind, content = "inlineStr", f"<is><t>{cell}</t></is>"
        xml += f'<c r="{letter}{number}" t="{kind}">{content}</c>'
    return f'<row r="{number}" {attributes}>{xml}</row>'


def xlsx(*rows, strings=(), before="", after="", hidden_rows="", **related):
    sheets = '<sheet name="Sheet1" r:id="sheet"/>'
    sheets += '<sheet name="Secret" state="hidden" r:id="secret"/>' * bool(hidden_rows)
    links = {"sheet": "worksheet", "secret": "worksheet", "strings": "sharedStrings"}
    sheet = f"{before}<sheetData>{''.join(rows)}</sheetData>{after}"
    parts = [
        ("book", "workbook", f"<sheets>{sheets}</sheets><calcPr/>", links),
        ("sheet", "worksheet", sheet, {kind: kind for kind in related}),
        ("secret", "worksheet", f"<sheetData>{hidden_rows}</sheetData>", {}),
        ("strings", "sst", "".join(f"<si>{string}</si>" for string in strings), {}),
    ]
    for kind, content in related.items():
        root, content = content if isinstance(content, tuple) else (kind, content)
        parts.append((kind, root, content, {}))
    return _package("spreadsheetml", "book", parts)


def odt(*body, automatic="", named="", pages="", manifest=""):
    namespaces = f'{_ODF} xmlns:xlink="http://www.w3.org/1999/xlink"'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {namespaces}><office:automatic-styles>"
            f"{automatic}</office:automatic-styles><office:body><office:text>{''.join(body)}"
            "</office:text></office:body></office:document-content>",
            "styles.xml": f"<office:document-styles {namespaces}><office:styles>{named}"
            f"</office:styles><office:master-styles><style:master-page>{pages}</style:master-page>"
            "</office:master-styles></office:document-styles>",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
        }
    )


def lines(*texts, left=72, top=150, size=10, font="Courier"):
    """Drawing operations for a page. Each character of Courier is 0.6 em wide."""
    return [
        f"BT /{font} {size} Tf {left} {842 - top - 1.2 * size * index} Td ({text}) Tj ET"
        for index, text in enumerate(texts)
    ]


PICTURE = ["q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]


def pdf(*pages, trailer=""):
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for name in ("Courier", "Courier-Bold")
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for operations in map("\n".join, pages):
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(operations)}>>\nstream\n{operations}\nendstream",
        ]
    text, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    return (
        f"{text}xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{offsets}"
        f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    ).encode("cp1252")
