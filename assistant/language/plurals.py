"""Singular and plural of noun phrases in languages without cases.

Rules propose a form and the dictionary confirms it, so no verb form comes up. Terms are often
missing from the dictionary, and those follow the regular rule.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.language.dictionary import look_up
from assistant.language.wordlists import word_list, word_set
from assistant.language.words import is_stop_word

Endings = Sequence[tuple[str, str]]  # (from, to), the likeliest first


@dataclass(frozen=True)
class Grammar:
    """A language whose nouns come first and whose adjectives agree with them."""

    language: str
    plural_endings: Endings
    feminine_endings: Endings
    adjective: str  # a pattern for the endings that give an adjective away
    unchanging: str  # a pattern for words that may be the same in both numbers

    def inflect(self, words: list[str]) -> Iterator[list[str]]:
        head, complement = words[: (n := self.agreeing_length(words))], words[n:]
        if complement and complement[0] in word_set("words.articles", self.language):
            return  # "nation la plus favorisée"
        for plural in (True, False):
            inflected = [self.in_number(word, plural, i == 0) for i, word in enumerate(head)]
            if inflected == head and not self._is_unchanging(head[0].lower()):
                continue
            yield self._before_vowel(inflected) + complement
            # The adjective of "droit de douane consolidé" may belong to either noun.
            if self._ends_in_adjective(complement):
                yield [*inflected, *complement[:-1], self.in_number(words[-1], plural, False)]
        if len(words) == 1:
            for form in self._in_other_gender(words[0]):
                yield [form]
                yield [self.in_number(form, True, True)]

    def in_number(self, word: str, plural: bool, is_head: bool) -> str:
        lower = word.lower()
        if lower in word_set("words.invariable", self.language) or is_stop_word(
            word, self.language
        ):
            return word
        if "-" in word:
            return self._compound_in_number(word, plural, is_head)
        if not word.isalpha() or word[1:] != lower[1:] or (word != lower and not is_head):
            return word
        form = self._singular(lower)
        if plural:
            form = lower if form != lower else self._plural(lower, is_head)
        return form if word == lower else form.capitalize()

    def _singular(self, word: str) -> str:
        forms = _changed(word, [(plural, singular) for singular, plural in self.plural_endings])
        if entry := look_up(word, self.language):
            # Of "bases", the lemma "base" is a better guess than its relative "bas".
            if entry in forms:
                return entry
            return next((form for form in forms if self._are_related(form, word)), word)
        return forms[0] if forms and not self._is_unchanging(word) else word

    def _plural(self, word: str, is_head: bool) -> str:
        forms = _changed(word, self.plural_endings)
        if confirmed := [form for form in forms if self._are_related(word, form)]:
            return confirmed[0]
        # No plural is on record. A word that is on record then has none, as "mesurer" has not;
        # nor has a modifier that does not look like an adjective, such as "antidumping".
        is_new_noun = is_head and not look_up(word, self.language)
        inflects = is_new_noun or re.search(self.adjective, word)
        return forms[0] if forms and inflects and not self._is_unchanging(word) else word

    def _compound_in_number(self, word: str, plural: bool, is_head: bool) -> str:
        first, *rest = word.split("-")
        if not first or not all(rest):
            return word
        if len(rest) > 1 or "'" in word.replace("’", "'"):  # "arc-en-ciel", "chef-d'œuvre"
            return "-".join([self.in_number(first, plural, is_head), *rest])
        if first.endswith(("o", "i")):  # "socio-économique", "semi-conducteur"
            return f"{first}-{self.in_number(rest[0], plural, is_head)}"
        return "-".join(self.in_number(part, plural, is_head) for part in (first, *rest))

    def _in_other_gender(self, word: str) -> list[str]:
        """Its singular in the other gender, if it is an adjective."""
        both_ways = [*self.feminine_endings, *((b, a) for a, b in self.feminine_endings)]
        entry = look_up(word, self.language)
        forms = _changed(self._singular(word), both_ways) if entry and word.islower() else []
        return [form for form in forms if look_up(form, self.language) == entry][:1]

    def _before_vowel(self, words: list[str]) -> list[str]:
        """The singular of "nouveaux accords" is "nouvel accord"."""
        special = dict(_endings(" ".join(word_list("words.before_vowel", self.language))))
        if len(words) > 1 and words[1].startswith(tuple("aeéiou")):
            return [special.get(words[0], words[0]), *words[1:]]
        return words

    def agreeing_length(self, words: list[str]) -> int:
        """How many words agree with the noun: those before a preposition or a clause."""
        for i, word in enumerate(words[1:], start=1):
            if word in word_set("words.coordinators", self.language):
                continue
            if is_stop_word(re.split("(?<=['’])", word)[0], self.language) or word[0] == "(":
                return i
        return len(words)

    def _ends_in_adjective(self, complement: list[str]) -> bool:
        return (
            len(complement) > 1
            and not is_stop_word(complement[-2], self.language)
            and bool(re.search(self.adjective, complement[-1]))
        )

    def _are_related(self, singular: str, plural: str) -> bool:
        entry = look_up(plural, self.language)
        # The dictionary has one lemma for a form, and reads "taxes" as a form of "taxer".
        lemmas = (singular, look_up(singular, self.language), f"{singular}r")
        return entry not in (None, plural) and entry in lemmas

    def _is_unchanging(self, word: str) -> bool:
        return bool(re.search(self.unchanging, word))


def _changed(word: str, endings: Endings) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old)]


def _endings(pairs: str) -> Endings:
    return [(old, new) for old, _, new in (pair.partition(">") for pair in pairs.split())]


FRENCH = Grammar(
    "fr",
    plural_endings=_endings("eau>eaux al>aux >s ail>aux au>aux eu>eux ou>oux œil>yeux el>eaux"),
    feminine_endings=_endings(
        "eau>elle el>elle en>enne on>onne er>ère f>ve eux>euse teur>trice eur>euse gu>guë et>ète "
        "c>que >e"
    ),
    adjective=r"(?:aire|ique|ale?|el(?:le)?|if|ive|euse|ée?|[ae]nte?|ble|oire|ien(?:ne)?|iste)s?$"
    r"|[^e]aux$",
    unchanging=r"(?:[xz]|[aiouyès]s)$",
)
SPANISH = Grammar(
    "es",
    plural_endings=_endings(
        "ón>ones án>anes én>enes ín>ines és>eses z>ces a>as o>os l>les or>ores d>des e>es >es >s "
        "amen>ámenes agen>ágenes argen>árgenes igen>ígenes orden>órdenes umen>úmenes imen>ímenes"
    ),
    feminine_endings=_endings("o>a or>ora és>esa"),
    adjective=r"(?:(?:ari|ic|iv|os|ad|id|ori)[oa]s?|(?:al|ar)(?:es)?|(?:ble|nte|ista)s?)$",
    unchanging=r"(?:x|[iu]s)$",
)
_ENGLISH = Grammar(
    "en",
    plural_endings=_endings(
        "ss>sses sh>shes ch>ches x>xes sis>ses ay>ays ey>eys oy>oys y>ies >s >es f>ves fe>ves "
        "man>men child>children on>a um>a us>i ex>ices ix>ices foot>feet tooth>teeth"
    ),
    feminine_endings=(),
    adjective="$^",
    unchanging=r"(?:ics|[iu]s)$",
)


def english(words: list[str]) -> Iterator[list[str]]:
    """Only the head changes, which is the last word before any preposition."""
    end = next((i for i, word in enumerate(words) if is_stop_word(word, "en")), len(words))
    prefix, hyphen, head = words[end - 1].rpartition("-")
    for plural in (True, False):
        form = prefix + hyphen + _ENGLISH.in_number(head, plural, True)
        yield [*words[: end - 1], form, *words[end:]]
