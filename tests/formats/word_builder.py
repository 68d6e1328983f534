"""Builds small Word files, and shows text and tags in a notation that tests can read and write."""

import io
import re
import zipfile
from dataclasses import replace

from assistant.formats.documents import read_document, write_document
from assistant.model.text import Tag, TagKind, Text

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:a="{OFFICE}/drawingml/2006/main" '
    f'xmlns:c="{OFFICE}/drawingml/2006/chart"'
)
BOLD, ITALIC = "<w:b/>", "<w:i/>"
FOOTNOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
IMAGE = "<w:r><w:drawing/></w:r>"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def link(*content):
    return f'<w:hyperlink w:anchor="top">{"".join(content)}</w:hyperlink>'


def field_character(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return field_character("begin") + code + field_character("separate")


def field(instruction, *result):
    return field_start(instruction) + "".join(result) + field_character("end")


def bookmarked(content):
    return f'<w:bookmarkStart w:id="0" w:name="here"/>{content}<w:bookmarkEnd w:id="0"/>'


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def docx(*body, main="document", **related):
    """Each related part is given by its kind of relationship, with its root element's content."""

    def relationships(targets):
        links = "".join(
            f'<Relationship Id="{kind}" Target="{target}" '
            f'Type="{OFFICE}/officeDocument/2006/relationships/{kind}"/>'
            for kind, target in targets.items()
        )
        return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{links}</Relationships>'

    content = f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>"
    return zipped(
        {
            "_rels/.rels": relationships({"officeDocument": f"word/{main}.xml"}),
            f"word/{main}.xml": content,
            f"word/_rels/{main}.xml.rels": relationships({k: f"{k}.xml" for k in related}),
        }
        | {f"word/{k}.xml": f"<w:{k} {NAMESPACES}>{xml}</w:{k}>" for k, xml in related.items()}
    )


def shown(text):
    """A pair as <1>...</1>, an object as <2/>."""
    forms = {TagKind.OPEN: "<{}>", TagKind.CLOSE: "</{}>", TagKind.OBJECT: "<{}/>"}
    result = text.plain
    for tag in reversed(text.tags):
        result = result[: tag.offset] + forms[tag.kind].format(tag.id) + result[tag.offset :]
    return result


def typed(notation):
    plain, tags = "", []
    for close, id, empty, character in re.findall(r"(?s)<(/?)(\d+)(/?)>|(.)", notation):
        plain += character
        if id:
            kind = TagKind.CLOSE if close else TagKind.OBJECT if empty else TagKind.OPEN
            tags.append(Tag(int(id), kind, len(plain), "any"))
    return Text(plain, tuple(tags))


def sources(data, name="a.docx", **options):
    return [shown(segment.source) for segment in read_document(name, data, **options)[1]]


def translate(data, *targets, name="a.docx", **options):
    document, segments = read_document(name, data, **{"target_language": "fr"} | options)
    translated = [
        replace(segment, target=None if target is None else typed(target))
        for segment, target in zip(segments, targets, strict=True)
    ]
    return write_document(document, translated)
