"""What is copied letter for letter."""

import re
from collections import Counter
from collections.abc import Iterator

from assistant.checks.check import Check, Example, Fault
from assistant.checks.pair import Pair, Side
from assistant.model.finding import Severity
from assistant.model.text import Replacement, Span

_PLACEHOLDER = re.compile(r"[{%<]|\$\{")
_ADDRESS = re.compile(r"://|@|^www\.|^doi:|^10\.|\w\.[a-z]{2,4}(?:/|$)")
# A translation rightly links to the page in its own language.
_LANGUAGE = re.compile(
    r"(?:[/_?&=-]|\.(?=\w+\.))(?:lang=)?(?:en|eng|fr|fra|fre|es|spa|de|ru|ar|zh)(?=[/_.&#?]|$)"
)
_POSITION = re.compile(r"(?<=%)\d\$")


class _Copied(Check):
    severity = Severity.SERIOUS

    def spans(self, side: Side) -> list[Span]:
        raise NotImplementedError

    def key(self, written: str) -> str:
        return written

    def faults(self, pair: Pair) -> Iterator[Fault]:
        if pair.source.addresses or pair.target.addresses:
            source, target = pair.source, pair.target
            yield from copying_faults(pair, self._lone(source, target), self._lone(target, source))

    def _lone(self, side: Side, other: Side) -> list[Span]:
        there = self.key(other.plain)
        keys = {self.key(span.of(other.plain)) for span in other.addresses}
        return [
            span
            for span in self.spans(side)
            if (key := self.key(span.of(side.plain))) not in keys
            # Other punctuation around it may hide it from the search, but so would a longer one.
            if key not in there or any(key in longer for longer in keys)
        ]


def copying_faults(pair: Pair, missing: list[Span], extra: list[Span]) -> Iterator[Fault]:
    source, target = pair.source.plain, pair.target.plain
    for lost, found in zip(missing, extra, strict=False):
        fix = [Replacement(found, lost.of(source))] * (len(missing) == len(extra) == 1)
        written = found.of(target), lost.of(source)
        yield Fault("Has “{}” where the source has “{}”.", written, lost, found, fix)
    for lost in missing[len(extra) :]:
        yield Fault("“{}” is missing.", (lost.of(source),), lost)
    for found in extra[len(missing) :]:
        yield Fault("“{}” is not in the source.", (found.of(target),), target=found)


class Addresses(_Copied):
    name, title = "address", "Web and e-mail addresses"
    good = (
        Example("See www.wto.org.", "Voir « www.wto.org »."),
        Example("See www.wto.org.", "见www.wto.org。", "en zh"),
        Example("See Amazon.com.", "Voir amazon.com."),
        Example("See http://europa.eu/budget_en.", "Voir http://europa.eu/budget_fr."),
    )
    bad = (
        Example("Write to a@wto.org.", "Écrire à a@omc.org.", fixed="Écrire à a@wto.org."),
        Example("See https://wto.org/a1.", "Voir https://wto.org/a12."),
        Example("See www.wto.org.", "Voir le site."),
    )

    def spans(self, side: Side) -> list[Span]:
        written = ((span, span.of(side.plain)) for span in side.addresses)
        return [s for s, text in written if _ADDRESS.search(text) and not _PLACEHOLDER.match(text)]

    def key(self, written: str) -> str:
        return _LANGUAGE.sub("", written.lower())


class Placeholders(_Copied):
    name, title = "placeholder", "Placeholders and markup"
    good = (
        Example("%s of %d", "%2$d, dont %1$s"),
        Example("Hello {name}", "Bonjour {name}"),
        Example("A 5% share", "Une part de 5 %"),
    )
    bad = (
        Example("Hello {name}", "Bonjour {nom}", fixed="Bonjour {name}"),
        Example("%d files", "Des fichiers"),
        Example("%s and %s", "%s et autres"),
        Example("<b>Stop</b>", "<b>Halte"),
    )

    def spans(self, side: Side) -> list[Span]:
        return [span for span in side.addresses if _PLACEHOLDER.match(side.plain, span.start)]

    def key(self, written: str) -> str:
        # Attributes may be translated, and arguments reordered.
        return written.split()[0] if written[0] == "<" else _POSITION.sub("", written)

    def _lone(self, side: Side, other: Side) -> list[Span]:
        """Each counts, however often it is there."""
        unused, lone = Counter(self.key(span.of(other.plain)) for span in self.spans(other)), []
        for span in self.spans(side):
            if unused[key := self.key(span.of(side.plain))]:
                unused[key] -= 1
            elif span.of(side.plain) not in other.prose:
                lone.append(span)
        return lone
