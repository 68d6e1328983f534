"""What several routes take and give. These are the API's promise, so none is a type of the core."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import HTTPException
from pydantic import BaseModel, ConfigDict, Field

from assistant.model.document import LanguagePair
from assistant.model.draft import Constraint, ConstraintKind, Role
from assistant.model.text import Span, Tag, TagKind, Text
from assistant.server.config import LONGEST_BATCH, LONGEST_TEXT
from assistant.workflow.archive.archive import parse_language as parse_language

Offset = Annotated[int, Field(ge=0, le=2**31 - 1)]
Id = Annotated[int, Field(ge=1, le=2**53)]
Offsets = Annotated[tuple[Offset, Offset], Field(description="Code points, end excluded.")]
Plain = Annotated[str, Field(max_length=LONGEST_TEXT)]
Name = Annotated[str, Field(max_length=500)]
Language = Annotated[str, Field(max_length=50, description="A BCP 47 tag.", examples=["en", "fr"])]
Names = Annotated[
    list[Name] | None,
    Field(max_length=1000, description="Left out, all that the token may read."),
]


class Shape(BaseModel):
    """A field that it does not know is ignored, so that a newer client can use an older server."""

    model_config = ConfigDict(from_attributes=True)


class InPair(Shape):
    source: Language = Field(examples=["en"])
    target: Language = Field(examples=["fr"])

    @property
    def languages(self) -> LanguagePair:
        return pair_of(self.source, self.target)


class TagShape(Shape):
    id: Offset = Field(description="The two ends of a pair share it.")
    kind: TagKind
    offset: Offset
    label: Name = ""


class TextShape(Shape):
    plain: Plain
    tags: list[TagShape] = Field([], max_length=2000)

    def value(self) -> Text:
        offsets = [tag.offset for tag in self.tags]
        if offsets != sorted(offsets) or max(offsets, default=0) > len(self.plain):
            raise HTTPException(400, "Tags must lie in their text, in reading order.")
        return Text(self.plain, tuple(Tag(t.id, t.kind, t.offset, t.label) for t in self.tags))


class ConstraintShape(Shape):
    span: Offsets
    targets: list[Annotated[str, Field(max_length=LONGEST_TEXT)]] = Field(
        min_length=1, max_length=100, description="Any one meets it; the first is the plain form."
    )
    kind: ConstraintKind = ConstraintKind.ANSWER
    inflects: bool = Field(False, description="It may take the form that the sentence needs.")
    role: Role = Field(Role.UNKNOWN, description="Of the source words, which says how to inflect.")
    genders: list[Annotated[str, Field(pattern="^[mfn]?$")]] = Field([], max_length=100)

    def value(self) -> Constraint:
        grammar = self.inflects, self.role, tuple(self.genders)
        return Constraint(Span(*self.span), tuple(self.targets), self.kind, *grammar)


def pair_of(source: str, target: str) -> LanguagePair:
    return LanguagePair(parse_language(source), parse_language(target))


def checked_length(texts: Iterable[str]) -> int:
    if (length := sum(map(len, texts))) > LONGEST_BATCH:
        message = f"One request may hold {LONGEST_BATCH:,} characters. Send the text in several."
        raise HTTPException(413, message)
    return length
