import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from assistant.model.segment import Status
from assistant.workflow.learning import learned
from assistant.workflow.learning.learned import Source
from assistant_ui.phrases.chart import SOURCE, TARGET, Place

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(user):
    def open_(path):
        user.open(path)
        if user.job.engine != "none":
            user.wait_for_engine()
        assert user.workspace.translate.phrases.editor is None
        user.press("Shift+F5")
        assert user.focus() is user.workspace.translate.phrases.editor.canvas
        return user.focus()

    return open_


def boxes(canvas):
    return [box.text or box.tag.kind for box in canvas.board.boxes]


def links(canvas):
    board = canvas.board
    return [
        (board.sources[n].of(board.source), box.text) for box in board.boxes for n in box.sources
    ]


def centre(canvas, row, at):
    return canvas.chart.rect(Place(row, at)).center().toPoint()


def drag(canvas, start, end):
    QTest.mousePress(canvas, LEFT, pos=start)
    QTest.mouseMove(canvas, end)
    QTest.mouseRelease(canvas, LEFT, pos=end)


def test_by_keyboard_with_tags_and_the_links_are_learned_as_given(user, opened, project, letter):
    canvas = opened(project(document=letter, engine="copy"))
    assert boxes(canvas)[:5] == ["The", "open", "import", "duty", "close"]
    user.press("Right", "Right", "Return")
    user.type("de douane")
    assert user.grid.editor.text().plain.startswith("The de douane duty")
    user.press("Return", "Ctrl+Right", "Left", "F2")
    user.type("droit")
    user.press("Return", "Home", "Del", "End", "Left", "A")
    user.type("hier")
    user.press("Return")
    target = user.job.segment(1).target
    assert target == user.grid.editor.text()
    assert target.plain == "droit de douane rose in the spring hier."
    assert [tag.offset for tag in target.tags] == [0, 15]

    user.press("Home", "Right", "Space", "Up", "Right", "L")  # "de douane" renders "duty" too
    assert {("import", "de douane"), ("duty", "de douane"), ("duty", "droit")} < set(links(canvas))
    assert canvas.board.boxes[1].is_done and "“duty” is linked with “droit”" in user.reads()
    assert canvas.visibleRegion().boundingRect().height() >= canvas.chart.least_height
    user.press("Ctrl+Return")
    user.wait_for_engine()
    assert user.grid.number == 2 and user.focus() is canvas
    source = Source.of(user.job)
    (rule,) = learned.rules(source)
    assert (rule.source, rule.target) == ("import duty", "droit de douane")
    assert learned.evidence(source, rule)[0].is_drawn

    user.press("Ctrl+Up", "Right", "Right", "Up", "Right", "L")
    user.wait_for_engine()
    assert user.job.segment(1).status is Status.CONFIRMED
    assert {rule.target for rule in learned.rules(source)} == {"droit", "de douane"}
    user.press("Ctrl+Z")
    user.wait_for_engine()
    assert [rule.target for rule in learned.rules(source)] == ["droit de douane"]

    path = user.job.path
    user.press("Ctrl+W")
    user.open(path)
    user.grid.go_to(1)
    user.press("Shift+F5")
    assert ("duty", "de douane") in links(user.focus())


def test_by_mouse_from_right_to_left_and_in_step_with_the_text(user, opened, project):
    canvas = opened(project("The duty rose", "It fell", target="ar"))
    user.press("Esc")
    user.type("ارتفع الرسم كثيرا")
    user.wait(lambda: boxes(canvas) == ["ارتفع", "الرسم", "كثيرا"])
    user.wait(lambda: not user.workspace.translate.phrases.editor.session._aligner.is_busy)
    assert centre(canvas, TARGET, 0).x() > centre(canvas, TARGET, 1).x()

    drag(canvas, centre(canvas, TARGET, 0), centre(canvas, TARGET, 1) - QPoint(9, 0))
    assert user.targets()[0] == user.grid.editor.text().plain == "الرسم ارتفع كثيرا"
    before = set(links(canvas))
    drag(canvas, centre(canvas, SOURCE, 0), centre(canvas, TARGET, 2))
    assert set(links(canvas)) ^ before == {("The", "كثيرا")}
    user.press("Down", "Home", "Left", "Ctrl+Left")
    assert user.targets()[0] == "الرسم كثيرا ارتفع"
    user.press("Ctrl+Z", "Ctrl+Y")
    assert user.focus() is canvas

    QTest.mouseDClick(canvas, LEFT, pos=centre(canvas, TARGET, 0))
    user.type("خطأ")
    user.press("Esc")
    assert user.grid.editor.text().plain == "الرسم كثيرا ارتفع"
    QTest.mouseDClick(canvas, LEFT, pos=centre(canvas, TARGET, 1))
    user.type("جدا")
    user.press("Ctrl+Return")  # with the box still open
    assert (user.targets()[0], user.job.segment(1).status) == ("الرسم جدا ارتفع", Status.CONFIRMED)

    user.grid.go_to(1)
    user.press("Ctrl+Shift+L", "Shift+F5", "Del")
    assert user.targets()[0] == "الرسم جدا ارتفع"
