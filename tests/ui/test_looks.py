import re
from pathlib import Path

from assistant.model.text import Text
from assistant_ui.theme.fonts import reading_font

ROOT = Path(__file__).parents[2]


def test_the_current_row_stays_in_view_when_it_has_less_room_or_grows(user, project):
    user.open(project(*(f"Duty {number} rose." for number in range(60))))
    grid = user.grid
    grid.go_to(40)

    def is_whole():
        user.focus()
        return grid.viewport().rect().contains(grid.visualRect(grid.currentIndex()))

    room, height = grid.viewport().height(), grid.rowHeight(39)
    user.workspace.translate.breaking.say("Two segments do not follow an answer.")
    user.wait(lambda: grid.viewport().height() < room)
    assert is_whole()
    user.workspace.live.do(lambda: user.job.confirm(40, Text("Le droit a monté. " * 8)))
    user.wait(lambda: grid.rowHeight(39) > height)
    assert is_whole()


def test_han_characters_are_drawn_in_the_forms_of_their_language(qapp):
    last = [reading_font(tag).families()[-1] for tag in ("zh", "zh-TW", "zh-Hant", "ja")]
    assert [family.split()[-1] for family in last] == ["SC", "TC", "TC", "JP"]
    assert reading_font("fr") == reading_font()


def test_the_manual_has_every_image_that_it_links_and_no_other():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = (re.findall(r"images/([\w-]+\.png)", page.read_text("utf-8")) for page in pages)
    images = {path.name for path in (ROOT / "docs" / "images").iterdir()}
    assert {name for found in links for name in found} == images
