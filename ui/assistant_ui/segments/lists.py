"""The filter's drop-down lists."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QComboBox

from assistant.model.filter import Side, Stage, Trait
from assistant.model.segment import Origin
from assistant.workflow.filtering import Filter
from assistant.workflow.searching import Search

_Choice = TypeVar("_Choice")


class Picker(QComboBox, Generic[_Choice]):
    def __init__(self, name: str, choices: Mapping[_Choice, str]) -> None:
        super().__init__(maxVisibleItems=12)
        self._choices = list(choices)
        self.addItems(list(choices.values()))
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.setMinimumWidth(90)

    @property
    def choice(self) -> _Choice:
        return self._choices[self.currentIndex()]


class Lists(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        sides = {
            Side.BOTH: self.tr("in both"),
            Side.SOURCE: self.tr("in sources"),
            Side.TARGET: self.tr("in translations"),
        }
        stages = {
            None: self.tr("Any status"),
            Stage.UNCONFIRMED: self.tr("Unconfirmed"),
            Stage.UNTRANSLATED: self.tr("Untranslated"),
            Stage.DRAFT: self.tr("Draft"),
            Stage.EDITED: self.tr("Edited"),
            Stage.CONFIRMED: self.tr("Confirmed"),
            Stage.LOCKED: self.tr("Locked"),
        }
        origins = {
            None: self.tr("Any origin"),
            Origin.ENGINE: self.tr("Engine"),
            Origin.MEMORY: self.tr("Exact match"),
            Origin.REPAIRED: self.tr("Repaired match"),
            Origin.QUOTATION: self.tr("Quotation"),
            Origin.TRANSLATOR: self.tr("Translator"),
            Origin.REVISER: self.tr("Reviser"),
            Origin.REPETITION: self.tr("Repetition"),
            Origin.FILE: self.tr("From the file"),
        }
        traits = {
            None: self.tr("Any mark"),
            Trait.FINDING: self.tr("Findings"),
            Trait.SERIOUS: self.tr("Serious findings"),
            Trait.COMMENT: self.tr("Comments"),
            Trait.REPEATED: self.tr("Repeated"),
            Trait.EXCEPTION: self.tr("Exceptions"),
        }
        risks = {0.0: self.tr("Any risk"), 0.001: self.tr("Difficult words")}
        risks |= {n / 100: self.tr("Risk from {}%").format(n) for n in (60, 80)}
        self.side = Picker(self.tr("Where to look"), sides)
        self.stage = Picker(self.tr("Status"), stages)
        self.origin = Picker(self.tr("Origin"), origins)
        self.trait = Picker(self.tr("Findings, comments and repetitions"), traits)
        self.risk = Picker(self.tr("Risk"), risks)
        self.all = self.side, self.stage, self.origin, self.trait, self.risk

    def filter(self, search: Search) -> Filter:
        parts = self.stage.choice, self.origin.choice, self.trait.choice, self.risk.choice
        return Filter(*parts, search, self.side.choice)
