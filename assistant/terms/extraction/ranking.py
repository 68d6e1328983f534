"""Which phrases are most like terms: frequent here, rare elsewhere, and standing on their own."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean

from assistant.language.citation import in_number
from assistant.language.frequencies import PER_BILLION, zipf
from assistant.language.languages import base_language, uses_spaces
from assistant.language.lemmas import is_common_word, lemma
from assistant.language.wordlists import word_set
from assistant.language.words import is_determiner, is_stop_word
from assistant.terms.extraction.acronyms import is_acronym
from assistant.terms.extraction.counting import Phrase
from assistant.terms.extraction.nesting import Nesting
from assistant.terms.extraction.roles import Role

_SHORT_TEXT = 200  # segments; in a longer one, what occurs once is no candidate
_UNUSUAL = 3.7  # the Zipf value under which a word may be a term though it occurs once
_PLAIN_VERB = 4.8
_EVERYDAY = 5.5
_MOST_KEYNESS = 3.0
_LEAST_BOND = 0.12  # between the two sides of a link
_JOINED = 0.6  # the share of "monetary union" that "economic and monetary union" must have
_TIED = 0.7  # the share that one function word, or a number, may follow: "accordance with"
_WITH_ARTICLE = 0.15
_NEXT_WORD = re.compile(r" (\w+)")

# What a phrase's score is multiplied by.
_ONE_WORD = 0.55
_VAGUE_ALONE, _VAGUE_INSIDE = 0.15, 0.5
_NO_NOUN = {"": 1, "adjective": 0.4, "verb": 0.2}
_BARE_ACRONYM, _DEFINED = 0.45, 1.1
_EACH_LONGER, _TIED_ON = 0.85, 0.3
_TITLE, _NAME = 0.85, 0.3


class Ranking:
    def __init__(self, texts: Sequence[str], phrases: Mapping[str, Phrase], language: str) -> None:
        self._texts, self._phrases, self._language = texts, phrases, language
        self._size = sum(map(len, texts)) / (6 if uses_spaces(language) else 2)  # in words
        self._vague = word_set("terms.vague", language) | word_set("words.general_nouns", language)
        self._plain, self._zipf = cache(self._plain_form), cache(self._general_zipf)
        self._uses: Counter[str] = Counter()
        for phrase in phrases.values():
            if len(phrase.words) == 1:
                self._uses[self._plain(phrase.words[0])] += len(phrase.places)

    def best_first(self) -> list[Phrase]:
        nesting, scores = Nesting(), {}
        fit = filter(self._is_fit, self._phrases.values())
        for phrase in sorted(fit, key=lambda phrase: -len(phrase.words)):
            if weight := nesting.weight(phrase):
                scores[phrase] = math.log2(1 + weight) * self._termhood(phrase)
                if weight > 1 and len(phrase.words) > 1 and not self._is_padded(phrase):
                    nesting.claim(phrase)
        return sorted(scores, key=scores.__getitem__, reverse=True)

    def _is_fit(self, phrase: Phrase) -> bool:
        count = len(phrase.places)
        if phrase.acronym or len("".join(phrase.words)) == 1:
            return bool(phrase.acronym)
        if phrase.is_verb:
            return count > 2 and self._zipf(lemma(phrase.words[0], self._language)) < _PLAIN_VERB
        if count == 1:
            is_brief = len(self._texts) < _SHORT_TEXT and len(phrase.words) <= 3
            return is_brief and not phrase.glue and min(map(self._zipf, phrase.words)) < _UNUSUAL
        if not phrase.glue:
            return True
        left, right = (self._phrases.get(key, phrase) for key in phrase.sides)
        if phrase.glue is Role.JOINT:
            opens = len(left.words) == 1 and (left.is_adjective or phrase.words[0].istitle())
            is_shared = opens and len(right.words) > 1
            is_usual = count >= max(_JOINED * len(right.places), 3)
            return is_shared and is_usual and right is not phrase and not right.glue
        is_bound = count >= _LEAST_BOND * math.sqrt(len(left.places) * len(right.places))
        return is_bound and not (self._is_padded(phrase) and phrase.words[0].islower())

    def _is_padded(self, phrase: Phrase) -> bool:
        """Whether it opens with a word such as "new" or "type", before what may be the term."""
        return self._plain(phrase.words[0]) in self._vague

    def _termhood(self, phrase: Phrase) -> float:
        words = list(map(self._plain, phrase.words))
        keyness = fmean(map(self._keyness, phrase.words))
        rarity = max(_EVERYDAY - min(map(self._zipf, phrase.words)), 0.1) / _MOST_KEYNESS
        vague = sum(word in self._vague for word in words)
        if len(words) == 1:
            score = _ONE_WORD * keyness * rarity * _VAGUE_ALONE**vague
            score *= _NO_NOUN[phrase.part_of_speech] * _BARE_ACRONYM ** is_acronym(phrase.words[0])
        else:
            score = (0.6 + 0.3 * keyness + 0.4 * rarity) * (0.7 + self._bond(phrase, words))
            score *= _VAGUE_INSIDE**vague * _EACH_LONGER ** max(len(words) - 3, 0)
        if phrase.acronym:
            return _DEFINED * score
        return score * _TIED_ON ** self._is_tied(phrase) * self._naming(phrase)

    def _keyness(self, word: str) -> float:
        """How many times commoner it is here than in general language, in powers of ten."""
        here = math.log10(max(self._uses[self._plain(word)], 1) / self._size) + PER_BILLION
        return min(max(here - self._zipf(word), 0.05), _MOST_KEYNESS)

    def _bond(self, phrase: Phrase, words: list[str]) -> float:
        """How far the phrase is what its words are used for, as far as its count can show."""
        count = len(phrase.places)
        shares = (count / max(self._uses[word], count) for word in words)
        return math.sqrt(fmean(shares)) * count / (count + 2)

    def _is_tied(self, phrase: Phrase) -> bool:
        places = phrase.places[:: len(phrase.places) // 50 + 1]
        found = (_NEXT_WORD.match(self._texts[row], span.end) for row, span, _ in places)
        words = ("0" if match[1].isdigit() else match[1] for match in found if match)
        following = Counter(w for w in words if w == "0" or is_stop_word(w, self._language))
        return len(places) > 3 and max(following.values(), default=0) > _TIED * len(places)

    def _naming(self, phrase: Phrase) -> float:
        """Capitals everywhere make a title; with a last word that is not common, a name."""
        written = (span.of(self._texts[row]) for row, span, _ in phrase.places)
        last = phrase.words[-1]
        if is_acronym(last) or not all(text[0].isupper() for text in written):
            return 1
        if base_language(self._language) == "de":  # where every noun has a capital
            is_bare = len(phrase.words) > 1 or not self._takes_article(phrase)
            return _NAME if is_bare else 1
        if len(phrase.words) == 1:
            return _NAME if last.istitle() and len(phrase.places) > 1 else 1
        is_name = not last.islower() and not is_common_word(last, self._language)
        return _NAME if is_name and not phrase.glue else _TITLE

    def _takes_article(self, phrase: Phrase) -> bool:
        before = (self._texts[row][: span.start].split()[-1:] for row, span, _ in phrase.places)
        found = sum(is_determiner(word, self._language) for words in before for word in words)
        return found >= _WITH_ARTICLE * len(phrase.places)

    def _plain_form(self, word: str) -> str:
        return in_number(word.lower(), self._language, False)

    def _general_zipf(self, word: str) -> float:
        """Of its commoner number, so that it does not matter which was seen first."""
        parts = re.split("[-‐‑]", word)
        rated = (max(zipf(f, self._language) for f in (p, self._plain(p))) for p in parts if p)
        return min(rated) - 0.5 * (len(parts) > 1)
