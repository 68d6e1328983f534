import multiprocessing

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from assistant.model.question import Answer
from assistant.model.text import Span
from assistant_ui.options import options
from assistant_ui.text import documents


class Typing:
    def __init__(self, user):
        options().choose(predicts=True)
        self.user, self.editor = user, user.grid.editor
        self.prediction = user.workspace.translate.prediction

    @property
    def text(self):
        return self.editor.text().plain

    def settle(self):
        QApplication.processEvents()
        self.user.wait(lambda: not self.prediction.advice.is_busy)

    def grey(self):
        self.settle()
        overlay = self.prediction.grey.overlay
        return overlay.text if overlay.isVisible() else ""

    def span(self, words, cell=None):
        return Span(0, len(words)).shifted((cell or self.editor).text().plain.index(words))

    def click(self, words):
        at = self.span(words).start + 1
        cursor = documents.covering(self.editor.document(), self.editor.text(), Span(at, at))
        point = self.editor.cursorRect(cursor).center()
        QTest.mouseClick(self.editor.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def lit(self, cell):
        return {each.cursor.selectedText() for each in cell._layers.get("links", ())}


def answered(user, path, *answers):
    user.open(path)
    user.workspace.live.do(lambda: user.job.answer(*(Answer(*each) for each in answers)))
    user.press("Alt+3")
    return Typing(user)


def test_grey_text_is_taken_by_word_or_whole_and_is_no_part_of_the_text(user, project):
    source = "The panel of experts met."
    typing = answered(user, project(source, target="es"), ("panel of experts", "grupo de expertos"))
    user.type("El g")
    assert (typing.grey(), typing.text) == ("rupo de expertos", "El g")
    user.press("Tab")
    assert (typing.grey(), typing.text) == (" de expertos", "El grupo")
    user.press("Shift+Tab")
    assert (typing.grey(), typing.text) == ("", "El grupo de expertos")
    assert not multiprocessing.active_children()
    user.press("Tab")
    assert typing.editor.hasFocus()  # or the next space would press a button
    user.press("Escape", "Tab")
    assert not typing.editor.hasFocus()


def test_it_gives_way_to_escape_the_cursor_an_input_method_and_the_option(user, project):
    typing = answered(user, project("The panel met.", target="ar"), ("panel", "فريق الخبراء"))
    for letter, interruption in zip("فري", ("Escape", "Home", None), strict=True):
        user.press("End")
        user.type(letter)
        assert typing.text + typing.grey() == "فريق الخبراء"
        if interruption:
            user.press(interruption)
        else:
            QApplication.sendEvent(typing.editor, QInputMethodEvent("q", []))
        assert typing.grey() == ""
    commit = QInputMethodEvent()
    commit.setCommitString("ق")
    QApplication.sendEvent(typing.editor, commit)
    assert typing.grey() == " الخبراء"
    options().choose(predicts=False)
    user.type(" ")
    assert (typing.grey(), typing.text) == ("", "فريق ")


def test_typed_words_light_up_without_an_engine(user, project):
    typing = answered(user, project("The hospital in Lima.", target="es"))
    user.type("El hospital de Lima.")
    user.press("Left", "Left")
    user.wait(lambda: typing.lit(user.grid.source) == typing.lit(typing.editor) == {"Lima"})


def test_a_draft_is_reworded_with_the_engine_and_keeps_its_tags(user, project, letter, model):
    user.open(project(document=letter, engine=model.name))
    user.wait_for_engine()
    user.press("Alt+3")
    typing, editor, source = Typing(user), user.grid.editor, user.grid.source
    draft = editor.text()
    assert draft.plain == "Les droits à l’importation ont augmenté au printemps."

    editor.select(Span(len(draft.plain) - 3, len(draft.plain) - 3))
    user.wait(lambda: typing.lit(source) == {"spring"})
    assert len(multiprocessing.active_children()) == 1  # a draft has its links already

    user.press("Ctrl+Home")
    user.type("La ta")
    assert typing.grey().startswith("xe ")
    user.press("Shift+Tab")
    assert typing.text.startswith("La taxe ")
    assert typing.text.endswith("importation a augmenté au printemps.")
    assert [tag.kind for tag in editor.text().tags] == [tag.kind for tag in draft.tags]

    typing.click("augmenté")
    strip = typing.prediction.alternatives.strip
    user.wait(strip.isVisible)
    assert editor.hasFocus()
    assert not strip.geometry().intersects(editor.cursorRect().translated(editor.pos()))
    before, other = typing.text, strip.findChildren(QPushButton)[0]
    words = other.text()
    QTest.mouseClick(other, Qt.MouseButton.LeftButton)
    user.wait(lambda: f" a {words} " in typing.text)
    assert "augmenté" not in typing.text
    user.press("Ctrl+Z")
    assert typing.text == before

    editor.select(typing.span("printemps"))
    user.press("Alt+Down")
    user.wait(typing.prediction.alternatives.menu.isVisible)
    QTest.keyClick(typing.prediction.alternatives.menu, Qt.Key.Key_Escape)

    user.press("Ctrl+A")
    user.type("Au printemps, les ")
    typing.grey()
    user.press("Shift+Tab")
    assert not editor._layers.get("replaced")
    start, end = (tag.offset for tag in editor.text().tags)
    assert typing.text[start:end] == "droits à l’importation"

    QApplication.processEvents()
    editor.select(Span(5, 5))
    user.wait(lambda: typing.lit(source) == {"spring"})
