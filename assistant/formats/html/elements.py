"""What each element and attribute of HTML is to a translator."""

from assistant.formats.blocks import Label


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
ENDS_PARAGRAPH = HEADINGS | _names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form header hgroup hr li listing main menu nav ol p pre search section summary "
    "table ul xmp"
)
_BLOCKS = ENDS_PARAGRAPH | _names(
    "area audio base body button canvas caption col colgroup datalist frame frameset head html "
    "iframe legend link map marquee meta noembed noframes noscript object optgroup option param "
    "select tbody td template textarea tfoot th thead title tr track video"
)
VOID = _names(
    "area base basefont bgsound br col embed frame hr img input link meta param source track wbr"
)
RAW_TEXT = _names("iframe noembed script style textarea title xmp")  # no tags inside these
PREFORMATTED = _names("listing pre xmp")
CODE = _names("code kbd samp tt var")
UNTOUCHED = CODE | PREFORMATTED | _names("iframe math noembed rp rt script style svg")

# An element whose end tag was left out ends where one of these starts, unless a wall is nearer.
_CELLS = _names("td th")
IMPLIED_ENDS = {
    "li": (_names("li"), _names("menu ol ul")),
    **dict.fromkeys(("dd", "dt"), (_names("dd dt"), _names("dl"))),
    **dict.fromkeys(_CELLS, (_CELLS, _names("table tr"))),
    "tr": (_names("tr"), _names("table")),
    **dict.fromkeys(("tbody", "tfoot"), (_names("tbody tfoot thead"), _names("table"))),
    "option": (_names("option"), _names("datalist select")),
    **dict.fromkeys(("rb", "rp", "rt"), (_names("rb rp rt"), _names("ruby"))),
    "body": (_names("head"), _names("html")),
}

CONTEXTS = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("td", "th"), "table"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    **{name: name for name in ("button", "option", "title")},
}
LABELS: dict[str, str] = {
    **dict.fromkeys(("b", "strong"), "bold"),
    **dict.fromkeys(("cite", "em", "i"), "italic"),
    **dict.fromkeys(("del", "s", "strike"), "strikethrough"),
    **dict.fromkeys(("img", "svg"), Label.IMAGE),
    **dict.fromkeys(("embed", "input"), Label.OBJECT),
    **dict.fromkeys(("basefont", "bgsound", "rp", "rt", "script", "style"), Label.UNSEEN),
    **dict.fromkeys(("source", "wbr"), Label.UNSEEN),
    **dict.fromkeys(("bdi", "bdo"), Label.DIRECTION),
    **{"a": Label.LINK, "br": Label.LINE_BREAK, "math": Label.EQUATION, "ruby": Label.RUBY},
    **{"ins": Label.INSERTION, "sub": "subscript", "sup": "superscript", "u": "underline"},
}

_ATTRIBUTES = _names(
    "alt aria-description aria-label aria-placeholder aria-roledescription aria-valuetext "
    "placeholder title"
)
_OWN_ATTRIBUTES = {"table": "summary", "th": "abbr", "track": "label"} | dict.fromkeys(
    ("optgroup", "option"), "label"
)
_DESCRIPTIONS = _names(
    "description keywords og:description og:image:alt og:title twitter:description "
    "twitter:image:alt twitter:title"
)


def is_block(name: str) -> bool:
    """Custom elements are mostly whole widgets."""
    return name in _BLOCKS or "-" in name


def attribute_context(element: str, attribute: str, values: dict[str, str]) -> str | None:
    """What a translator calls it, if it is to be translated."""
    if element == "meta":
        kind = (
            values.get("name") or values.get("property") or values.get("http-equiv", "")
        ).lower()
        return kind if attribute == "content" and kind in _DESCRIPTIONS else None
    if element == "input" and attribute == "value":
        return "button" if values.get("type", "").lower() in ("button", "reset", "submit") else None
    if element in ("link", "style"):  # there, a title names a set of style sheets
        return None
    if attribute in _ATTRIBUTES or _OWN_ATTRIBUTES.get(element) == attribute:
        return {"alt": "alternative text", "title": "tooltip"}.get(attribute, attribute)
    return None
