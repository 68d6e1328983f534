"""The arithmetic of the simple and the detailed sheet, and their scale as it is typed or stored."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from assistant.memory.analysis import count_words
from assistant.model.errors import InputError
from assistant.model.scoring import Card, Fault, Grade, Scale, Score, Sheets

MOST_WEIGHT = 100


def add_up(cards: Iterable[Card], scale: Scale) -> Sheets:
    grades, faults = Counter[Grade](), Counter[Fault]()
    proposed = read = words = 0
    for card in cards:
        if card.grade:
            grades[card.grade] += 1
            proposed += not card.given
        if card.faults is not None:
            faults.update(card.faults.values())
            read, words = read + 1, words + count_words(card.source)
    points = sum(scale.points[grade] * count for grade, count in grades.items())
    weight = sum(scale.weights[fault] * count for fault, count in faults.items())
    simple = _score(points, grades.total() * max(scale.points.values()), scale.least_simple, 1)
    detailed = _score(weight, words, scale.most_detailed, -1)
    return Sheets(scale, grades, proposed, faults, read, simple, detailed)


def by_name(scale: Scale) -> dict[str, float | None]:
    named: dict[str, float | None] = {str(grade): n for grade, n in scale.points.items()}
    named |= {fault_name(fault): weight for fault, weight in scale.weights.items()}
    return named | {"simple-pass": scale.least_simple, "detailed-pass": scale.most_detailed}


def rescaled(scale: Scale, changed: Mapping[str, float | None]) -> Scale:
    named = by_name(scale)
    for name, value in changed.items():
        if name not in named:
            raise InputError(f"There is no weight called “{name}”. They are: {', '.join(named)}.")
        is_number = isinstance(value, int | float) and 0 <= value <= MOST_WEIGHT
        if not (is_number or (value is None and name.endswith("-pass"))):
            raise InputError(f"{name} must be a number from 0 to {MOST_WEIGHT}.")
        named[name] = value
    if not any(named[grade] for grade in Grade):
        raise InputError("At least one line of the simple sheet must earn points.")
    return replace(
        scale,
        points={grade: named[grade] or 0 for grade in Grade},
        weights={fault: named[fault_name(fault)] or 0 for fault in scale.weights},
        least_simple=named["simple-pass"],
        most_detailed=named["detailed-pass"],
    )


def fault_name(fault: Fault) -> str:
    return f"{fault.category}-{'serious' if fault.is_serious else 'minor'}"


def _score(total: float, out_of: float, mark: float | None, way: int) -> Score:
    """The figure that is shown, to one decimal, is the one that passes or fails."""
    if mark is None or not out_of:
        return Score(total, out_of, None)
    return Score(total, out_of, way * round(100 * total / out_of, 1) >= way * mark)
