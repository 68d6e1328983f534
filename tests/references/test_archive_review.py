import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.model.bead import Bead
from assistant.model.errors import InputError
from assistant.model.reference import CERTAIN, NewVersion
from assistant.references.realigning import keeping_approved
from assistant.store.references import Archive
from assistant.store.references.beads import covers, through_source
from assistant.workflow.archive.review import Review

SHAPES = st.lists(st.sampled_from(["11", "11", "10", "01", "21", "12", "22"]), max_size=8)


def beads_of(shapes, confidence=0.95):
    beads, i, j = [], 0, 0
    for sources, targets in (map(int, shape) for shape in shapes):
        beads.append(Bead(range(i, i + sources), range(j, j + targets), confidence))
        i, j = i + sources, j + targets
    return beads


def sizes(beads):
    return beads[-1].source.stop, beads[-1].target.stop


def reviewing(shapes):
    beads = beads_of(shapes)
    texts = [NewVersion("x", "x", [*map(str, range(size))]) for size in sizes(beads)]
    with Archive.open() as archive:
        return Review(archive.add("x", "", {"en": texts[0], "fr": texts[1]}, {"fr": beads}))


def shape(review):
    return " ".join(f"{len(bead.source)}{len(bead.target)}" for bead in review.beads)


@pytest.mark.parametrize(
    ("before", "operate", "after"),
    [
        ("11 10 11", lambda r: r.merge(0), "21 11"),
        ("22 11", lambda r: r.split(0), "11 11 11"),
        ("11", lambda r: r.split(0), "10 01"),
        ("12 10", lambda r: r.move_down(0, 1), "11 11"),
        ("10 12", lambda r: r.move_up(1, 1), "11 11"),
        ("12 11 11 10 11", lambda r: r.move_down(0, 1, shifts=True), "11 11 11 11 11"),
        ("10 11 11 01 11", lambda r: r.move_up(1, 1, shifts=True), "11 11 11 11"),
        ("11 11 11", lambda r: r.approve(2) and r.move_down(0, 1, shifts=True), "10 11 01 11"),
    ],
)
def test_reshaping(before, operate, after):
    review = reviewing(before.split())
    operate(review)
    assert shape(review) == after and review.beads[0].is_doubtful


def test_no_operation_loses_a_sentence_and_all_can_be_undone():
    reference = reviewing(["11", "21", "01", "11", "11", "10", "12"]).reference

    @given(
        st.lists(st.tuples(st.integers(0, 5), st.integers(0, 9), st.integers(0, 1), st.booleans()))
    )
    def check(steps):
        review = Review(reference)
        first = [*review.beads]
        for operation, row, side, shifts in steps:
            row %= len(review.beads)
            if operation < 4:
                (review.merge, review.split, review.approve, review.doubt)[operation](row)
            else:
                (review.move_up, review.move_down)[operation - 4](row, side, shifts=shifts)
            assert covers(review.beads, *sizes(first))
            assert review.doubts == sum(bead.is_doubtful for bead in review.beads)
        last = [*review.beads]
        while review.undo() is not None:
            pass
        assert review.beads == first
        while review.redo() is not None:
            pass
        assert review.beads == last

    check()


def test_a_review_of_a_removed_document_is_refused():
    review = reviewing(["11"])
    with Archive.open() as archive:
        archive.remove(review.reference)
    with pytest.raises(InputError, match="changed or removed"):
        review.store(review.beads)


@given(SHAPES, SHAPES, st.data())
def test_approved_beads_survive_any_new_alignment(old_shapes, new_shapes, data):
    old, fresh = beads_of(["11", *old_shapes], CERTAIN), beads_of([*new_shapes, "11"])
    was = [[*map(str, range(size))] for size in sizes(old)]
    now = [
        data.draw(st.lists(st.sampled_from([*side, "new"]), min_size=size, max_size=size))
        for side, size in zip(was, sizes(fresh), strict=True)
    ]
    kept = keeping_approved(old, was, fresh, now)
    assert covers(kept, *sizes(fresh))

    def said(beads, sides):
        approved = (bead for bead in beads if bead.confidence == CERTAIN)
        return {tuple(tuple(sides[s][i] for i in bead[s]) for s in (0, 1)) for bead in approved}

    assert said(kept, now) <= said(old, was)
    assert keeping_approved(old, was, [Bead(*map(range, sizes(old)), 0.5)], was) == old


def test_two_translations_are_aligned_through_their_source():
    french, spanish = beads_of(["11", "11", "01", "10", "11"]), beads_of(["21", "11", "11"])
    assert [(len(b.source), len(b.target)) for b in through_source(french, spanish)] == [
        (2, 1),
        (1, 0),
        (0, 1),
        (1, 1),
    ]
