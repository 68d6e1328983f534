import docx
import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAccessible, QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from assistant.model.text import Span, Tag, TagKind, Text
from assistant.workflow import spelling
from assistant.workflow.writing import wrapped
from assistant_ui.options import options
from assistant_ui.text import documents
from assistant_ui.writing.dictionaries import Dictionaries


def pair(number, start, end, label="bold"):
    return Tag(number, TagKind.OPEN, start, label), Tag(number, TagKind.CLOSE, end, label)


def compose(editor, preedit="", commit="", replace=(0, 0)):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit, *replace)
    QApplication.sendEvent(editor, event)


def underlined(editor):
    waves = (s for s in editor.extraSelections() if s.format.underlineStyle().name[:4] == "Wave")
    return [wave.cursor.selectedText() for wave in waves]


def menu(user):
    user.wait(lambda: (m := QApplication.activePopupWidget()) and m.activeAction())
    return QApplication.activePopupWidget()


def test_backspace_gives_the_plain_character_back(user, project):
    user.open(project("One."))
    editor = user.grid.editor
    user.type("L'un: \"")
    assert editor.text().plain == "L’un\u00a0: «\u00a0"
    user.press("Backspace")
    assert editor.text().plain == 'L’un\u00a0: "'
    user.press("Backspace", "Ctrl+Shift+Space")
    options().choose(smart_quotes=False)
    user.type("'?")
    assert editor.text().plain == "L’un\u00a0: \u00a0'?"


def test_a_mark_that_turns_out_to_be_inside_a_word_loses_its_space(user, project):
    user.open(project("One."))
    code = "XXIV:5, wto.org/a?b=1;c, std::map, sftp://a, Feuil1!A1, 3 %s"
    user.type(f"{code}, 5%: oui?")
    assert user.grid.editor.text().plain == f"{code}, 5\u00a0%\u00a0: oui\u00a0?"


def test_input_methods_compose_dictate_and_correct(user, project):
    user.open(project("One."))
    editor = user.grid.editor
    compose(editor, preedit="^")
    assert editor.is_composing and not editor.has_unstored_typing
    compose(editor, commit="ê")
    compose(editor, commit='tes-vous sur? C\'est "ca"')
    assert editor.text().plain == "êtes-vous sur\u00a0? C’est «\u00a0ca\u00a0»"
    compose(editor, commit="ça", replace=(-4, 2))
    user.grid.flush()
    assert user.targets() == ["êtes-vous sur\u00a0? C’est «\u00a0ça\u00a0»"]


def test_pasted_and_accessible_text_is_stored_unless_locked(user, project):
    user.open(project("One."))
    editor, data = user.grid.editor, QMimeData()
    data.setText('\ufeff"a"\x00\ufffc\rb\r\n')
    editor.insertFromMimeData(data)
    accessible = QAccessible.queryAccessibleInterface(editor)
    assert editor.text() == Text('"a"\nb')
    accessible.setText(QAccessible.Text.Value, "Un\ndeux")
    user.wait(lambda: user.targets() == ["Un\ndeux"])
    editor.set_locked(True)
    accessible.setText(QAccessible.Text.Value, "trois")
    compose(editor, commit="quatre")
    assert (editor.text(), editor.has_unstored_typing) == (Text("Un\ndeux"), False)


def test_words_are_wrapped_in_the_chosen_pair_and_change_case(user, project, tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("The new ")
    paragraph.add_run("duty").bold = True
    paragraph.add_run(" rose ")
    paragraph.add_run("fast").italic = True
    document.save(tmp_path / "a.docx")
    user.open(project(document=tmp_path / "a.docx"))
    editor, commands = user.grid.editor, user.window.commands
    user.type("vite le droit")
    editor.select(Span(0, 5))
    commands.wrap_tags.trigger()
    (choices := menu(user)).actions()[1].trigger()
    choices.close()
    editor.moveCursor(QTextCursor.MoveOperation.End)
    commands.wrap_tags.trigger()
    tags = (*pair(2, 0, 4, "italic"), *pair(1, 8, 13))
    assert editor.text() == Text("vite le droit", tags)
    editor.selectAll()
    commands.change_case.trigger()
    commands.change_case.trigger()
    assert editor.text() == Text("VITE LE DROIT", tags)


@pytest.mark.parametrize(
    ("span", "order"),
    [((0, 7), "2 1 1 2"), ((2, 5), "2 1 1 2"), ((2, 3), "1 2 2 1"), ((3, 5), "1 2 2 1"),
     ((0, 2), "2 2 1 1"), ((5, 7), "1 1 2 2"), ((0, 3), None)],
)  # fmt: skip
def test_a_new_pair_nests_or_is_refused(span, order):
    text = wrapped(Text("abcdefg", pair(1, 2, 5)), Span(*span), pair(2, 0, 0))
    assert (text and " ".join(str(tag.id) for tag in text.tags)) == order


def test_tags_keep_to_their_latin_words_in_arabic(user, project):
    user.open(project("One.", target="ar"))
    editor, text = user.grid.editor, Text("قال World Bank نعم", pair(1, 4, 9))
    editor.insert(text)
    document = editor.document()
    world = documents.covering(document, text, Span(6, 7))
    bank = documents.covering(document, text, Span(11, 12))
    assert (world.selectedText(), bank.selectedText()) == ("r", "a")
    row = (documents.chip(document, 0), world, documents.chip(document, 1), bank)
    places = [editor.cursorRect(cursor).x() for cursor in row]
    assert places == sorted(places)
    assert editor.text() == text
    user.press(*["Backspace"] * 11)  # what holds the chips takes no key
    assert editor.text() == Text("قال Worl", text.tags[:1])


def test_spaces_and_font_follow_the_options_without_an_edit(user, project):
    user.open(project("One two."))
    source, looks = user.grid.source, []
    for space in " \u00a0":
        source.show_text(Text(f"One{space}two."))
        for shows in (False, True):
            options().choose(shows_spaces=shows)
            looks.append(source.grab().toImage())
    assert looks[0] == looks[2] != looks[1] != looks[3] != looks[0]
    size = source.document().defaultFont().pointSizeF()
    options().choose(font_size=200)
    assert source.document().defaultFont().pointSizeF() == pytest.approx(2 * size)
    assert not user.grid.editor.has_unstored_typing


def test_mistakes_are_underlined_corrected_and_added(user, project):
    user.open(project("Okonjo agreed."))
    options().choose(checks_spelling=True)
    editor, correct = user.grid.editor, user.window.commands.spelling.trigger
    user.type("Okonjo signe l'acord zorglub et parl")
    user.wait(lambda: underlined(editor) == ["acord", "zorglub"])
    user.press("Home")
    user.wait(lambda: underlined(editor) == ["acord", "zorglub", "parl"])
    correct()
    (offers := menu(user)).activeAction().trigger()
    offers.close()
    assert editor.text().plain == "Okonjo signe l’accord zorglub et parl"
    correct()
    user.wait(QApplication.activePopupWidget)
    (offers := QApplication.activePopupWidget()).actions()[-2].trigger()
    offers.close()
    user.wait(lambda: underlined(editor) == ["parl"])
    assert spelling.personal_words("fr") == ["zorglub"]
    options().choose(checks_spelling=False)
    user.wait(lambda: not underlined(editor))


def test_settings_add_a_dictionary_and_edit_the_personal_list(qtbot, tmp_path):
    (tmp_path / "eo.aff").write_text("SET UTF-8\n")
    (tmp_path / "eo.dic").write_text("1\nvorto\n")
    spelling.add_words("en", ["blorp"])
    qtbot.addWidget(section := Dictionaries())
    section.words.insertPlainText("zorg\n")
    section._add(tmp_path / "eo.dic")
    qtbot.waitUntil(lambda: section.languages.currentData() == "eo", timeout=60_000)
    assert section.list.item(0).text() == "eo, added by you"
    assert spelling.personal_words("en") == ["blorp"]
    section.apply()
    assert spelling.personal_words("en") == ["blorp", "zorg"]
