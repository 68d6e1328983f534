"""Useless corrections for training the filter. The benchmark has spoilers of its own."""

import string
from collections.abc import Sequence
from random import Random

from assistant.model.feedback import Feedback

_REMARKS = {
    "en": "thanks|thank you very much|great job|this is wrong|bad translation|makes no sense|"
    "the verb is wrong|I do not know|please fix the grammar|not what I asked for|ok|very good|"
    "who wrote this|the word order is off|it should be more formal|your site is slow",
    "de": "danke|vielen Dank|gut gemacht|das ist falsch|schlechte Übersetzung|ergibt keinen Sinn|"
    "das Verb stimmt nicht|ich weiß es nicht|bitte die Grammatik prüfen|so sagt man das nicht|"
    "passt schon|wer hat das geschrieben|der Satz ist viel zu wörtlich übersetzt",
    "zh": "谢谢|翻译得很好|这是错的|完全看不懂|动词不对|我不知道|请检查语法|太生硬了|还可以",
}


class Spoiler:
    def __init__(self, items: Sequence[Feedback], seed: int = 0) -> None:
        self._items, self._random = items, Random(seed)
        self._language = items[0].languages.target
        self._space = "" if self._language == "zh" else " "

    def spoil(self, item: Feedback) -> Feedback:
        """Half are worsened text, which is the hardest to tell."""
        way = self._random.choice([self._junk, self._remark, self._worsened, self._worsened])
        return item._replace(correction=way(item))

    def _junk(self, item: Feedback) -> str:
        pick, other = self._random.choice, self._random.choice(self._items)
        letters = pick([string.ascii_lowercase + "   ", string.printable[:95], pick("x.?1a")])
        noise = "".join(self._random.choices(letters, k=self._random.randint(1, 60))).strip() or "x"
        words = self._words(other.correction)
        scrap = self._space.join(words[: self._random.randint(1, 6)])
        return pick([noise, noise, item.source, other.source, other.correction, scrap])

    def _remark(self, item: Feedback) -> str:
        pick = self._random.choice
        remarks = _REMARKS[pick(["en", self._language])].split("|")
        remark = ", ".join(self._random.sample(remarks, pick([1, 1, 2, 3])))
        if self._random.random() < 0.3:
            remark += f": {pick(self._words(item.translation))}"
        remark = pick([str, str.capitalize, str.upper])(remark) + pick(["", ".", "!", "!!!", "?"])
        return pick(
            [remark, remark, f"{item.translation} {remark}", f"{remark} {item.translation}"]
        )

    def _worsened(self, item: Feedback) -> str:
        pick, words = self._random.choice, self._words(item.translation)
        ways = [self._drop, self._cut, self._swap, self._replace, self._insert, self._untranslate]
        ways += [self._repeat, self._move, *[self._mistype] * 2 * bool(self._space)]
        way = pick(ways)
        for _ in range(self._random.randint(1, 2 + len(words) // 8)):
            if len(words) > 1:
                way(words, self._random.randrange(len(words)), item)
            way = pick(ways) if self._random.random() < 0.2 else way
        return self._space.join(words)

    def _words(self, text: str) -> list[str]:
        return text.split() if self._space else list(text)

    def _any_word(self) -> str:
        return self._random.choice(self._words(self._random.choice(self._items).correction))

    def _drop(self, words: list[str], at: int, item: Feedback) -> None:
        del words[at : at + self._random.randint(1, min(3, len(words) - 1))]

    def _cut(self, words: list[str], at: int, item: Feedback) -> None:
        del words[max(at, len(words) // 2) :]

    def _swap(self, words: list[str], at: int, item: Feedback) -> None:
        words[at - 1], words[at] = words[at], words[at - 1]

    def _move(self, words: list[str], at: int, item: Feedback) -> None:
        words.insert(self._random.randrange(len(words)), words.pop(at))

    def _replace(self, words: list[str], at: int, item: Feedback) -> None:
        words[at] = self._any_word()

    def _insert(self, words: list[str], at: int, item: Feedback) -> None:
        words.insert(at, self._any_word())

    def _repeat(self, words: list[str], at: int, item: Feedback) -> None:
        words.insert(at, words[at])

    def _untranslate(self, words: list[str], at: int, item: Feedback) -> None:
        source = item.source.split()
        words[at] = source[at * len(source) // len(words)]

    def _mistype(self, words: list[str], at: int, item: Feedback) -> None:
        word = words[at]
        cut, letter = self._random.randrange(len(word)), self._random.choice(string.ascii_lowercase)
        head, tail = word[:cut], word[cut:]
        slips = head + tail[1:], head + letter + tail, head + letter + tail[1:]
        words[at] = self._random.choice(slips) or letter
