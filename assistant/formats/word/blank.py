"""A Word file made from nothing."""

import io
import zipfile
from collections.abc import Iterable

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONSHIPS}"'
_TYPES = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def new_document(body: str, related: dict[str, tuple[str, str]]) -> bytes:
    """Related parts go by their kind, which is also their id: each has a root and its content."""
    stories = related | {"document": ("document", body)}
    overrides = "".join(
        f'<Override PartName="/word/{kind}.xml" '
        f'ContentType="{_TYPES}.{kind}{".main" * (kind == "document")}+xml"/>'
        for kind in stories
    )
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default '
        'Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>",
        "_rels/.rels": _relationships([("officeDocument", "word/document.xml")]),
        "word/_rels/document.xml.rels": _relationships((kind, f"{kind}.xml") for kind in related),
    } | {
        f"word/{kind}.xml": f"<w:{root} {_NAMESPACES}>{content}</w:{root}>"
        for kind, (root, content) in stories.items()
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, xml in parts.items():
            declared = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}'
            archive.writestr(zipfile.ZipInfo(name), declared, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _relationships(targets: Iterable[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for kind, target in targets
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
