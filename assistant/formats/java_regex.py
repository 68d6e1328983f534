"""Java's and ICU's regular expressions, which SRX files hold, in the syntax of `regex`."""

import re
from math import prod

_MOST_REPEATS = 100_000  # the library unrolls counted repeats, with no time limit
_TOKEN = re.compile(
    r"""\\Q(?P<quoted>.*?)(?:\\E|\Z)
    | (?P<surrogates>\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)
    | \\x\{(?P<hexadecimal>[0-9a-fA-F]{1,6})\} | \\0(?P<octal>[0-3]?[0-7]{1,2})
    | \\c(?P<control>.) | \\k<(?P<group>\w+)> | \\(?P<sign>[pP])\{(?P<property>[^}]*)\}
    | \(\?(?P<flags>[idmsuxU]*-?[idmsuxU]*)(?P<scope>[:)]) | \\. | .""",
    re.VERBOSE | re.DOTALL,
)
_COUNT = re.compile(r"(\)?)\{(\d{1,9})")
_VERTICAL = r"\n\x0b\f\r\x85\u2028\u2029"
_ESCAPES = {
    r"\e": r"\x1b",
    r"\z": r"\Z",
    r"\Z": r"(?=\n?\Z)",
    r"\h": r"[\t\p{Zs}]",
    r"\H": r"[^\t\p{Zs}]",
    r"\v": f"[{_VERTICAL}]",
    r"\V": f"[^{_VERTICAL}]",
}
_PROPERTIES = {
    "Punct": "Posix_Punct",
    "javaLowerCase": "Lowercase",
    "javaUpperCase": "Uppercase",
    "javaLetterOrDigit": "Alnum",
    "javaSpaceChar": "Z",
}


def from_java(pattern: str) -> str:
    """As a group, for version 1 of `regex`. Raises ValueError for one too large to compile."""
    counts = [(is_group, max(int(count), 1)) for is_group, count in _COUNT.findall(pattern)]
    simple = max((count for is_group, count in counts if not is_group), default=1)
    if simple * prod(count for is_group, count in counts if is_group) > _MOST_REPEATS:
        raise ValueError("it repeats too often")
    parts: list[str] = []
    depth = 0  # of sets
    for token in _TOKEN.finditer(pattern):
        part = token[0] if depth and token["scope"] else _translated(token)
        if depth and part in ("|", "~"):  # doubled, they would be operators
            part = "\\" + part
        elif depth and part == "[" and parts[-1] == "-" and parts[-2] not in ("[", "-"):
            parts[-1] = "--"  # ICU's difference of sets
        elif depth and part == "]" and parts[-1] in ("[", "[^"):
            part = r"\]"
        elif depth and part == "^" and parts[-1] == "[":
            part = parts.pop() + part
        depth += (part == "[") - (part == "]" and depth > 0)
        parts.append(part)
    return f"(?:{''.join(parts)})"


def _translated(token: re.Match[str]) -> str:
    if token["quoted"] is not None:
        return re.escape(token["quoted"])
    if token["surrogates"]:
        return bytes.fromhex(token[0].replace("\\u", "")).decode("utf-16-be")
    if token["hexadecimal"]:
        return rf"\U{int(token['hexadecimal'], 16):08x}"
    if token["octal"]:
        return rf"\x{int(token['octal'], 8):02x}"
    if token["control"]:
        return rf"\U{ord(token['control']) ^ 64:08x}"
    if token["group"]:
        return f"(?P={token['group']})"
    if name := token["property"]:
        return rf"\{token['sign']}{{{_PROPERTIES.get(name, name.removeprefix('java'))}}}"
    if token["scope"]:  # Unicode is always on
        flags = re.sub("[duU]", "", token["flags"]).removesuffix("-")
        return f"(?{flags}{token['scope']}" if flags or token["scope"] == ":" else ""
    return _ESCAPES.get(token[0], token[0])
