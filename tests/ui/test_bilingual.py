from assistant.model.segment import Status
from assistant.workflow import opening
from assistant_ui.translate.rows import Column
from formats.xliff_builder import MEMOQ, unit, xliff
from workflow.jobs import stored


def test_a_locked_segment_shows_its_notes_and_takes_no_change(user, tmp_path):
    locked = ' mq:status="PreTranslated" mq:locked="locked"'
    said = '<target>Un.</target><note from="Ann">Keep &lt;b>it&lt;/b></note>'
    (file := tmp_path / "a.mqxliff").write_bytes(
        xliff(unit("One.", said, locked), unit("Two."), root=MEMOQ)
    )
    job = opening.start_project(opening.read(file))
    job.close()
    user.open(job.path)
    assert (user.grid.number, "Locked" in user.reads()) == (2, False)

    user.press("Up")
    assert all(words in user.reads() for words in ("Locked in its file", "Ann", "Keep <b>it</b>"))
    assert user.grid.rows.index(0, Column.STATUS).data() == "Locked, 1 note"
    user.type("x")
    assert "Segment 1 is locked" in user.reads()
    user.press("Delete", "Shift+Return", "Ctrl+A", "Ctrl+X", "Ctrl+V")
    user.window.commands.copy_source.trigger()
    user.press("Ctrl+Return")
    user.type("Deux.")
    user.press("Ctrl+Return")
    assert stored(job.path) == [("Un.", Status.DRAFT), ("Deux.", Status.CONFIRMED)]
