"""A report as one page, which needs no other file and runs no script."""

from assistant.formats.markup import attributes, escaped
from assistant.formats.reports.looks import LOOKS, Look, address, as_paragraph, shares
from assistant.language.languages import is_right_to_left
from assistant.model.report import Paragraph, Report, Run, Style, Table

_ELEMENTS = {
    Style.STRONG: "strong",
    Style.DELETED: "del",
    Style.MOVED_AWAY: "del",
    Style.ADDED: "ins",
    Style.MOVED: "ins",
    Style.HIGHLIGHTED: "mark",
    Style.DOUBTFUL: "mark",
}
_LINES = {"single": "solid", "wave": "wavy"}
_SHEET = (
    "body{font:16px/1.55 system-ui,sans-serif;color:#1c2230;background:#fff;max-width:48rem;"
    "margin:2rem auto;padding:0 1.5rem;print-color-adjust:exact}body.wide{max-width:84rem}"
    "h1{font-size:1.6rem}h2{font-size:1.25rem}h3,h4{font-size:1.05rem}"
    "p,td{white-space:pre-wrap;overflow-wrap:anywhere}a{color:#2a57c4}"
    "table{border-collapse:collapse;table-layout:fixed;width:100%;margin:1rem 0}"
    "td,th{border:1px solid #e1e4ea;padding:.4rem .6rem;vertical-align:top;text-align:start}"
    "th{background:#f3f4f6;position:sticky;top:0}:target{outline:2px solid #2a57c4}"
    "[id]{scroll-margin:4rem}a:has(*){color:inherit;text-decoration:none}mark{color:inherit}"
)


def write(report: Report) -> bytes:
    sheet = _SHEET + "".join(f".{style}{{{_rule(look)}}}" for style, look in LOOKS.items())
    blocks = (_table(b) if isinstance(b, Table) else _paragraph(b) for b in report.blocks)
    title = escaped(report.title)
    lines = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{sheet}</style></head>",
        f"<body{' class=wide' * report.is_wide}><h1>{title}</h1>",
        *blocks,
        "</body></html>\n",
    )
    return "\n".join(lines).encode()


def _rule(look: Look) -> str:
    kind, line = ("line-through", look.strike) if look.strike else ("underline", look.underline)
    rules = (
        look.ink and f"color:#{look.ink}",
        look.ground and f"background:#{look.ground}",
        line and f"text-decoration:{kind} {_LINES.get(line, line)}",
    )
    return ";".join(filter(None, rules))


def _table(table: Table) -> str:
    headings = "".join(
        f'<th scope="col" style="width:{share:.1%}">{escaped(heading)}</th>'
        for heading, share in zip(table.headings, shares(table), strict=True)
    )
    rows = "\n".join(
        f"<tr>{''.join(_paragraph(as_paragraph(cell), 'td') for cell in row)}</tr>"
        for row in table.rows
    )
    return f"<table><thead><tr>{headings}</tr></thead><tbody>\n{rows}\n</tbody></table>"


def _paragraph(paragraph: Paragraph, name: str = "") -> str:
    name = name or (f"h{paragraph.level + 1}" if paragraph.level else "p")
    facts = {"id": paragraph.anchor} if paragraph.anchor else {}
    if language := paragraph.language:
        facts |= {"lang": language, "dir": "rtl" if is_right_to_left(language) else "ltr"}
    return f"<{name}{attributes(facts)}>{''.join(map(_run, paragraph.runs))}</{name}>"


def _run(run: Run) -> str:
    text = escaped(run.text)
    if run.style is not Style.PLAIN:
        name = _ELEMENTS.get(run.style, "span")
        text = f'<{name} class="{run.style}">{text}</{name}>'
    if run.link and (link := address(run.link)):
        facts = {"href": link, "title": run.tip} if run.tip else {"href": link}
        text = f"<a{attributes(facts)}>{text}</a>"
    return f"<span{attributes({'id': run.anchor})}>{text}</span>" if run.anchor else text
