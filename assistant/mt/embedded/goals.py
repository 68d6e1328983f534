"""A constraint in tokens: the forms that may be written after a given start of a draft."""

from collections.abc import Sequence

import regex

from assistant.language.german_nouns import joining_forms
from assistant.model.draft import Constraint, Role
from assistant.mt.embedded.trie import Trie
from assistant.mt.embedded.vocabulary import Tokenised, Vocabulary
from assistant.mt.forms import accepted_forms, compounds, forms_after, searched_forms
from assistant.mt.obeying import capitalised

_NOUN_BEFORE = regex.compile(r"(?r) \p{Lu}\p{Ll}{2,}\Z")


class Goal:
    def __init__(
        self, constraint: Constraint, text: Tokenised, vocabulary: Vocabulary, language: str
    ) -> None:
        # Those of its source tokens, within the text.
        self.positions = [i for i, span in enumerate(text.spans) if span.overlaps(constraint.span)]
        self._vocabulary, self._language = vocabulary, language
        self.constraint = constraint
        self.forms = searched_forms(constraint, language)
        self._joins = compounds(constraint, language)
        self._heads = [f.lower() for f in self.forms if self._joins and f.isalpha() and f.istitle()]
        self._joining: list[str] = []
        if self._joins and constraint.role is Role.MODIFIER:
            nouns = (form for form in accepted_forms(constraint, language) if form.isalpha())
            self._joining = joining_forms(next(nouns, ""))[:3]
        self.agrees = bool(constraint.role) and not constraint.is_verbatim and not self._joining
        self._tries: dict[tuple[tuple[str, ...], bool, bool, bool], Trie] = {}

    def tokens(self) -> set[int]:
        """All that it may need."""
        forms = (*self.forms, *self._joining)
        spellings = (*forms, *map(capitalised, forms), *self._heads)
        encode = self._vocabulary.encode
        return {t for form in spellings for t in (*encode(form), *encode(form, attached=True))}

    @property
    def longest(self) -> int:
        return max(len(self._vocabulary.encode(form)) for form in self.forms) + 2

    def start(self, opens: bool, is_attached: bool, before: str) -> Trie:
        """All its forms, as they are spelled after the text."""
        return self._trie(tuple(self.forms), opens, is_attached, before)

    def fitting(self, is_attached: bool, before: str) -> Trie | None:
        """Those that agree with the text, if any does."""
        forms = forms_after(before + " " * (not is_attached), self.constraint, self._language)
        return (
            self._trie(tuple(forms), not before and not is_attached, is_attached, before)
            if forms
            else None
        )

    def _trie(self, forms: tuple[str, ...], opens: bool, is_attached: bool, before: str) -> Trie:
        ends_compound = bool(self._heads and not is_attached and _NOUN_BEFORE.search(before))
        key = (forms, opens, is_attached, ends_compound)
        if key not in self._tries:
            self._tries[key] = self._build(*key)
        return self._tries[key]

    def _build(self, forms: Sequence[str], opens: bool, is_attached: bool, ends: bool) -> Trie:
        trie = Trie()
        for form in (*forms, *self._joining):
            for spelled in (
                (form, capitalised(form)) if opens and not self.constraint.is_verbatim else (form,)
            ):
                node = trie.add(self._vocabulary.encode(spelled, attached=is_attached), spelled)
                node.ends_word |= form in forms
                node.opens_compound |= form in self._joining
        for head in self._heads if ends else ():
            trie.add(self._vocabulary.encode(head, attached=True), head).ends_word = True
        return trie
