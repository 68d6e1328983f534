import pytest
from PySide6.QtWidgets import QWidget

from alignment.phrasebook import SENTENCES
from assistant.workflow import exchange, library
from assistant_ui.library.page import LibraryPage
from assistant_ui.references.encoder import EncoderNote


@pytest.fixture
def show(user):
    window = user.window
    window.hide()

    def show(widget: QWidget):
        user.window = widget
        widget.show()
        return widget

    yield show
    user.window.close_down()
    user.window.close()
    user.window = window


def test_a_memory_is_cleaned_and_split(show, user, tmp_path):
    rows = ["en\tfr", *(f"{en}\t{fr}" for en, fr, _ in SENTENCES[:30]), "ANNEX\tANNEXE"]
    (table := tmp_path / "a.tsv").write_text("\n".join(rows), encoding="utf-8")
    exchange.import_file(table, "Main")
    page = show(LibraryPage())

    def prepare(outcome):
        next(a for a in page.more.actions() if a.text().startswith("Prepare")).trigger()
        dialog = user.wait_for_dialog()
        dialog.outcome.setCurrentText(outcome)
        return dialog

    prepare("Copy to a new memory")
    user.press("Return")
    user.wait_for_text("Pairs kept: 30 of 31.")
    assert "All in capitals: 1" in user.reads()
    assert [held.units for held in library.holdings()] == [31, 30]

    dialog = prepare("Write training files")
    dialog.tune.setText("2")
    dialog.test.setText("3")
    user.press("Return")
    user.choose_path(tmp_path)
    user.wait_for_text(f"They are in {tmp_path}.")
    assert (tmp_path / "test.fr").read_text(encoding="utf-8").count("\n") == 3

    prepare("Write training files")
    user.press("Return")
    user.choose_path(tmp_path)
    user.wait_for_text("has training files already")


def test_the_encoder_is_offered_again_after_a_failure(show, user, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    show(EncoderNote())
    user.click("Install from a folder")
    user.choose_path(tmp_path)
    user.wait_for_text("lacks config.json")
    assert "476 MB" in user.reads()
