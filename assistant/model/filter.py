"""What segments can be chosen by."""

from enum import StrEnum


class Stage(StrEnum):
    UNCONFIRMED = "unconfirmed"  # and not locked: what is left to do
    UNTRANSLATED = "untranslated"
    DRAFT = "draft"
    EDITED = "edited"
    CONFIRMED = "confirmed"
    LOCKED = "locked"


class Trait(StrEnum):
    FINDING = "finding"
    SERIOUS = "serious"  # finding
    COMMENT = "comment"
    REPEATED = "repeated"
    EXCEPTION = "exception"


class Side(StrEnum):
    BOTH = "both"
    SOURCE = "source"
    TARGET = "target"
