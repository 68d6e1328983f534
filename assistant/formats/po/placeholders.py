"""A message's placeholders and markup as tags, and back."""

import re
from collections.abc import Collection
from dataclasses import replace

from assistant.formats.blocks import Label
from assistant.formats.encoding import writable
from assistant.formats.html.elements import LABELS, VOID
from assistant.formats.mending import mend
from assistant.formats.passages import Kind, Token, find_pairs
from assistant.model.text import Tag, TagKind, Text

_PRINTF = (
    r"%(?:\d+\$|\([^()]{1,99}\))?[-+#0'I ]{0,5}(?:\d+|\*(?:\d+\$)?)?(?:\.(?:\d+|\*(?:\d+\$)?)?)?"
    r"(?:(?:hh|ll|[hlLqjzt])?[a-zA-Z@]|<PRI\w+>)|%[<{]\w+[>}][a-z]?"
)
_BRACES = r"\{[\w.\[\]]{0,99}(?:![rsa])?(?:[:,](?:[^{}]|\{\w*\}){0,99})?\}"
# Where no flag says so, only what prose would not hold: "100% sure" and "%20" are none.
_LIKELY = (
    r"%(?:\d+\$|\(\w+\))?[-+0']?\d{0,2}(?:\.\d)?(?:ll?|z)?[sdiuf@](?![a-z]{2})|(?<!\w)%L?[1-9n](?!\w)"
    r"|[%$#]?\{\{? ?[\w.]{0,99}(?::[^{}\s]{1,20})? ?\}\}?"
)
_BY_FLAG = {
    **dict.fromkeys(("python-brace", "csharp"), (_BRACES, "{}")),
    **dict.fromkeys(("java", "perl-brace"), (_BRACES, "")),
    **dict.fromkeys(("qt", "qt-plural", "kde", "kde-kuit", "ycp"), (r"%L?(?:\d\d?|n)", "")),
    **dict.fromkeys(("lisp", "scheme"), (r"~[\d,:@]*[a-zA-Z%&]", "")),
    "sh": (r"\$(?:\{\w+\}|[A-Za-z_]\w*)", ""),
}
_UNNUMBERED = {"python", "lua", "elisp"}  # their placeholders are filled in order, and only so
_MARKUP = r"<(?P<slash>/?)(?P<name>[a-zA-Z][\w-]*)(?:\s[^<>]{0,500})?/?>|&(?:[a-z]+|#\d+);"
_IN_ORDER = re.compile(r"%(?!\d+\$|[({<]|L?\d+\Z|[nm]\Z)|\{(?=[}:!])")
_NUMBER = re.compile(r"(?<=\A%)(\d+)\$|(?<=\A\{)(\d+)")


class Message:
    """A source text, without the white space around it, which a translation gets back."""

    def __init__(self, raw: str, flags: Collection[str]) -> None:
        kinds = {flag.removesuffix("-format") for flag in flags if flag.endswith("-format")}
        stated = sorted(kind for kind in kinds if not kind.startswith("no-"))
        syntaxes = [_BY_FLAG.get(kind, (_PRINTF, "%")) for kind in stated]
        self._doubled = sorted({sign for _, signs in syntaxes for sign in signs})
        doubled = "|".join(re.escape(sign * 2) for sign in self._doubled) or "(?!)"
        known = "|".join(pattern for pattern, _ in syntaxes) or ("(?!)" if kinds else _LIKELY)
        kept = "" if kinds else "%%|"
        self._syntax = re.compile(
            f"(?P<doubled>{doubled})|{kept}(?P<placeholder>{known})|{_MARKUP}"
        )
        self._may_number = _UNNUMBERED.isdisjoint(stated) and bool(stated)
        self._lead, self._trail = raw[: len(raw) - len(raw.lstrip())], raw[len(raw.rstrip()) :]
        self.text, self._spellings = self._parsed(raw.strip())
        self._in_order = [
            tag.id
            for tag in self.text.tags
            if tag.kind is TagKind.OBJECT and _IN_ORDER.match(self._spellings[tag.id, tag.kind])
        ]

    @property
    def placeholders(self) -> list[str]:
        return sorted(self._spellings.values())

    def read(self, raw: str) -> Text:
        """A translation with the source's tags. What the source has no tag for stays text."""
        return self._with_typed_tags(Text(raw.strip()), is_raw=True)

    def write(self, target: Text, may_omit: bool = False) -> tuple[str, bool]:
        """Also whether its tags needed repair. `may_omit`: it can do without its one number."""
        target = self._with_typed_tags(target, is_raw=False)
        omits = may_omit and self._may_number and len(self._spellings) == 1 and not target.tags
        target, repaired = (target, False) if omits else mend(self.text, target)
        spellings = dict(self._spellings)
        order = [tag.id for tag in target.tags if tag.id in self._in_order]
        if order and order != self._in_order:
            for number, (id, here) in enumerate(zip(self._in_order, order, strict=True), 1):
                raw = self._spellings[id, TagKind.OBJECT]
                if self._may_number and not any("*" in s for s in self._spellings.values()):
                    prefix = f"%{number}$" if raw[0] == "%" else f"{{{number - 1}"
                    spellings[id, TagKind.OBJECT] = prefix + raw[1:]
                else:
                    spellings[here, TagKind.OBJECT], repaired = raw, True
        parts, done = [], 0
        for tag in target.tags:
            parts += [self._escaped(target.plain[done : tag.offset]), spellings[tag.id, tag.kind]]
            done = tag.offset
        body = "".join(parts) + self._escaped(target.plain[done:])
        return self._lead + body.strip() + self._trail, repaired

    def _escaped(self, text: str) -> str:
        for sign in self._doubled:
            text = text.replace(sign, sign * 2)
        return writable(text)

    def _parsed(self, raw: str) -> tuple[Text, dict[tuple[int, TagKind], str]]:
        found = list(self._syntax.finditer(raw))
        tokens = [Token(_kind(match), *match.span(), name=match["name"] or "") for match in found]
        pairs = find_pairs(tokens)
        ids: dict[int, int] = {}
        tags: list[Tag] = []
        plain, done, spellings = "", 0, {}
        for index, (match, token) in enumerate(zip(found, tokens, strict=True)):
            plain, done = plain + raw[done : token.start], token.end
            label = LABELS.get(token.name, token.name)
            if index in pairs:
                ids[index] = ids[pairs[index]] = len({tag.id for tag in tags}) + 1
                tag = Tag(ids[index], TagKind.OPEN, len(plain), label or token.name)
            elif index in ids:
                tag = Tag(ids[index], TagKind.CLOSE, len(plain), label or token.name)
            elif token.kind is Kind.TEXT or (token.kind is Kind.OPEN and "=" not in match[0]):
                plain += match[0][0] if match["doubled"] else match[0]  # as in "open <file>"
                continue
            else:
                label = Label.LINE_BREAK if token.name == "br" else match[0][:40]
                tag = Tag(len({tag.id for tag in tags}) + 1, TagKind.OBJECT, len(plain), label)
            tags.append(tag)
            spellings[tag.id, tag.kind] = match[0]
        return Text(plain + raw[done:], tuple(tags)), spellings

    def _with_typed_tags(self, text: Text, *, is_raw: bool) -> Text:
        """Placeholders that are spelled out become the tags that the text lacks."""
        given = {(tag.id, tag.kind) for tag in text.tags}
        lacking = [tag for tag in self.text.tags if (tag.id, tag.kind) not in given]
        placed, cuts = [(tag.offset, 0, tag) for tag in text.tags], []
        for match in self._syntax.finditer(text.plain):
            if match["doubled"] and is_raw:
                cuts.append((match.start(), match.start() + 1))
            elif tag := next((tag for tag in lacking if self._spells(match[0], tag)), None):
                lacking.remove(tag)
                placed.append((match.start(), 1, tag))
                cuts.append(match.span())
        if not cuts:
            return text
        edges = [0, *(edge for cut in cuts for edge in cut), len(text.plain)]
        kept = "".join(
            text.plain[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)
        )
        tags = (
            replace(tag, offset=at - sum(min(end, at) - start for start, end in cuts if start < at))
            for at, _, tag in sorted(placed, key=lambda item: item[:2])
        )
        return Text(kept, tuple(tags))

    def _spells(self, raw: str, tag: Tag) -> bool:
        """A translation may number what its source has in order: "%2$s", "{1}"."""
        own = self._spellings[tag.id, tag.kind]
        if raw == own or tag.id not in self._in_order or not (number := _NUMBER.search(raw)):
            return raw == own
        index = int(number[1]) - 1 if number[1] else int(number[2])
        return index == self._in_order.index(tag.id) and _NUMBER.sub("", raw) == own


def _kind(match: re.Match[str]) -> Kind:
    if match["doubled"] or match[0] == "%%":
        return Kind.TEXT
    if not match["name"] or match["name"] in VOID or match[0].endswith("/>"):
        return Kind.OBJECT
    return Kind.CLOSE if match["slash"] else Kind.OPEN
