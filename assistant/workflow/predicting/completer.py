"""The grey text of one segment, from key to key."""

from dataclasses import replace

from assistant.language.phrase_search import fold
from assistant.model.draft import Draft
from assistant.model.text import Tag, Text
from assistant.mt.engine import Request
from assistant.mt.tags import carry_tags
from assistant.workflow.predicting.phrases import Phrase, completion
from assistant.workflow.predicting.setting import Setting
from assistant.workflow.predicting.suggestions import Suggestion, bridge, first_word, with_tags

_FIRST_WORDS = 1  # shown while the engine writes the rest
_MOST_OF_A_MATCH = 4  # words to replace: beyond the change, a match is better than the engine


class Completer:
    """Tell it what is `typed`, have the engine answer what is `wanted`, and show the `suggestion`.

    It keeps a line: the text so far and what is expected to follow. While the typing keeps to the
    line, the engine is not asked, and the grey text does not flicker.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.phrases: list[Phrase] = []
        self._before = self._after = Text("")
        self._chosen: Suggestion | None = None
        drafted = setting.draft.text if setting.draft else ""
        self._machines = [setting.proposed, drafted]
        self._holds_match = setting.proposed not in ("", drafted)
        self._begin("")
        if setting.draft:
            self._line, self._is_whole = setting.draft, True

    def typed(self, before: Text, after: Text) -> None:
        """The text on either side of the cursor."""
        self._before, self._after = before, after
        text, has_engine = before.plain, bool(self.setting.engine)
        if has_engine and self._is_on_line(text):
            self._line = replace(self._line, text=text + self._line.text[len(text) :])
        else:
            # An engine inflects a term better, and gives way only where a phrase is clearly meant.
            phrases = [p for p in self.phrases if not (has_engine and p.is_forced)]
            language = self.setting.languages.target
            self._begin(completion(phrases, text, language, is_sure=has_engine))

    def chosen(self, before: Text, after: Text, words: str, replaces: int) -> None:
        """Other words are to stand for so many characters of `after`."""
        self._before, self._after = before, after
        self._begin(words)
        self._chosen = Suggestion(Text(words), replaces)

    @property
    def wanted(self) -> Request | None:
        if self._is_whole or not self.setting.engine:
            return None
        if self._chosen and not self.is_machines(self._after.plain[self._chosen.replaces :]):
            return None
        return self.setting.request(self._line.text, None if self._is_begun else _FIRST_WORDS)

    def receive(self, request: Request, draft: Draft) -> None:
        if request == self.wanted:
            self._line, self._is_whole, self._is_begun = draft, request.words is None, True

    def suggestion(self) -> Suggestion | None:
        """Of the text after the cursor, only the machine's words are ever replaced."""
        added, replaces = self._change()
        if not added.strip():
            return None
        text = with_tags(added, self._carried(), self._before, self._after, replaces)
        return Suggestion(text, replaces)

    def taken(self, suggestion: Suggestion) -> None:
        """Its words are the machine's too, and may be redone in their turn."""
        after = self._after.plain[suggestion.replaces :]
        if self.is_machines(after):
            self._machines.append(suggestion.text.plain + after)

    def is_machines(self, words: str) -> bool:
        return any(words.strip() in text for text in self._machines)

    def _begin(self, expected: str) -> None:
        self._line = Draft(self._before.plain + expected)
        self._begun_at = len(self._before.plain)  # an erased slip must not stay on the line
        self._is_begun, self._is_whole = bool(expected), False
        self._chosen = None
        self._tags: tuple[Tag, ...] | None = None

    def _is_on_line(self, text: str) -> bool:
        start = self._line.text[: len(text)]
        is_same = fold(start) == fold(text) and start[-1:].isupper() == text[-1:].isupper()
        goes_on = self._is_whole or len(self._line.text) > len(text)
        return is_same and goes_on and len(text) >= self._begun_at and not self._chosen

    def _change(self) -> tuple[str, int]:
        added, after = self._line.text[len(self._before.plain) :], self._after.plain
        if self._chosen and not self._is_whole:
            return self._chosen.text.plain, self._chosen.replaces
        if not after.strip():
            return self._up_to_tag(added) if self._after.tags else added, 0
        if self._is_whole:
            bridged, replaces = bridge(added, after, at_once=self._holds_match or not self._chosen)
            old = after[:replaces]
            is_short = not self._holds_match or len(old.split()) <= _MOST_OF_A_MATCH
            if self._chosen or (is_short and self.is_machines(old)):
                return bridged, replaces
        return self._under_way(added), 0

    def _up_to_tag(self, added: str) -> str:
        """With the cursor inside a pair, only the words that belong there."""
        first, start = self._after.tags[0], len(self._before.plain)
        ends = (t.offset for t in self._carried() if (t.id, t.kind) == (first.id, first.kind))
        return added[: max(next(ends, 0) - start, 0)] or self._under_way(added)

    def _under_way(self, added: str) -> str:
        """The rest of the word or phrase that is being typed, unless it is there already."""
        if self.setting.engine:
            is_in_word = self._before.plain[-1:].isalnum() and added[:1].isalnum()
            added = first_word(added) if is_in_word else ""
        return "" if fold(self._after.plain).startswith(fold(added)) else added

    def _carried(self) -> tuple[Tag, ...]:
        if self._is_whole and self._tags is None:
            self._tags = carry_tags(self.setting.source, self._line, self.setting.languages).tags
        return self._tags or ()
