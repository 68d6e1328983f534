from assistant.workflow import segmentation
from formats.srx_builder import rule, srx


def test_abbreviations_and_srx_rules_are_tried_then_applied(user, tmp_path):
    (tmp_path / "bad.srx").write_text("<b>no</b>")
    (tmp_path / "ours.srx").write_bytes(srx(rule("[.;]", " ")))
    user.window.commands.segmentation.trigger()
    dialog = user.wait_for_dialog().section
    user.type("Sched, Annx")
    user.click("Apply")
    assert "is not one abbreviation" in user.reads()
    dialog.abbreviations.setPlainText("Sched")

    for name, told in (("bad.srx", "not an SRX file"), ("ours.srx", "ours.srx")):
        user.click("Load")
        user.choose_path(tmp_path / name)
        user.wait_for_text(told)
    dialog.trial.setFocus()
    user.type("See Sched. Two; then go.")
    user.press("Return")
    user.wait(lambda: dialog.segments.toPlainText() == "1. See Sched. Two;\n2. then go.")
    assert segmentation.current() == segmentation.Segmentation()

    user.click("Apply")
    stored = segmentation.current()
    assert (stored.abbreviations, stored.srx.name) == ({"en": ["Sched."]}, "ours.srx")
