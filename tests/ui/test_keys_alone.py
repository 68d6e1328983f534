import docx

from assistant.model.segment import Status
from assistant.workflow import preferences


def test_a_whole_job_from_opening_to_delivery_with_keys_alone(model, user, tmp_path):
    report = docx.Document()
    paragraph = report.add_paragraph("The ")
    paragraph.add_run("duty drawback").bold = True
    paragraph.add_run(" rose to 12 euros.")
    for text in ("Each duty drawback is checked.", "See the annex.", "See the annex."):
        report.add_paragraph(text)
    report.save(path := tmp_path / "report.docx")
    preferences.remember_target_language("fr")

    user.press("Ctrl+O")
    user.wait_for_dialog()
    user.type(str(path))
    user.press("Return")
    user.wait(lambda: hasattr(user.front, "languages"))
    user.press("Return")
    user.wait(lambda: user.workspace and user.workspace.live.background.is_planned)
    assert "drawback" in user.workspace.questions.subject.source
    user.type("ristourne")
    user.press("Return", "Alt+3")
    user.wait(lambda: "ristourne" in user.targets()[1])

    user.press("Ctrl+A")
    user.type("La ristourne")
    user.press("Ctrl+Shift+Left", "Shift+F9", "End")
    user.type(" a atteint 21 euros.")
    user.press("Ctrl+Return", "Ctrl+Return", "Ctrl+A")
    user.type("Voir l'annexe.")
    user.press("Ctrl+Return")
    assert {segment.status for segment in user.job.segments} == {Status.CONFIRMED}

    user.press("Alt+4")
    user.wait_for_text("12")
    user.press("Return")
    assert (user.workspace.step, user.grid.number) == ("translate", 1)
    user.press("Ctrl+H")
    user.type("21")
    user.press("Tab")
    user.type("12")
    user.wait_for_text("1 segment")
    user.press("Return", "Ctrl+Return", "Alt+5", "Return")
    user.wait_for_text("Delivered as")

    first, *others = docx.Document(tmp_path / "report.fr.docx").paragraphs
    assert " ".join(first.text.split()) == "La ristourne a atteint 12 euros."
    assert [run.text for run in first.runs if run.bold] == ["ristourne"]
    assert [each.text for each in others[1:]] == ["Voir l’annexe."] * 2
