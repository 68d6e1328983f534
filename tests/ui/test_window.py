from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QTextEdit,
)

from assistant_ui.theme.colours import DARK, LIGHT


def test_every_command_is_in_a_menu(user):
    menus = user.window.menuBar().findChildren(QMenu)
    assert set(user.window.actions()) <= {action for menu in menus for action in menu.actions()}


def test_controls_have_names_and_labels_take_no_markup(user, project):
    user.open(project("One."))
    user.press("Ctrl+,")
    for kind in (QLineEdit, QTextEdit, QComboBox, QAbstractItemView):
        for widget in user.window.findChildren(kind):
            is_part = (
                isinstance(widget, QHeaderView)
                or widget.window().windowType() is Qt.WindowType.Popup
            )
            assert is_part or widget.accessibleName(), widget
    for button in user.window.findChildren(QAbstractButton):
        assert not button.isVisible() or button.text() or button.accessibleName()
    assert {label.textFormat() for label in user.window.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_an_ampersand_in_a_name_shows_in_the_menu(user, project, tmp_path):
    (tmp_path / "R&D.txt").write_text("One.")
    project(document=tmp_path / "R&D.txt")
    recent = next(m for m in user.window.findChildren(QMenu) if "Recent" in m.title())
    recent.aboutToShow.emit()
    assert recent.actions()[0].iconText() == "R&D.fr.foreword"


def test_the_theme_can_be_switched_and_is_remembered(user, project):
    def ground():
        return user.window.grab().toImage().pixelColor(400, 350).name()

    user.open(path := project("One."))
    assert ground() == LIGHT.surface
    view = next(menu for menu in user.window.findChildren(QMenu) if "View" in menu.title())
    next(action for action in view.actions() if action.iconText() == "Dark").trigger()
    assert ground() == DARK.surface
    user.window.close()
    user.start()
    user.open(path)
    assert ground() == DARK.surface


def test_every_step_fits_a_small_screen(user, project, letter):
    user.open(project(document=letter))
    for key in ("Alt+2", "Alt+3", "Alt+4", "Alt+5"):
        user.press(key)
        needed = user.window.minimumSizeHint()
        assert needed.width() <= 1100
        assert needed.height() <= 600
