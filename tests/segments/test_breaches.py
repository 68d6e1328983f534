from assistant.model.question import Answer
from assistant.model.text import Text
from assistant.workflow.breaches import Breaches
from assistant.workflow.reshaping import Reshaper


def test_the_segments_that_break_an_answer_are_followed_through_edits_and_splits(project, open_job):
    job = open_job(project("First one, then two.", *(f"The duty rose by {n}." for n in range(30))))
    for number in (2, 3, 31):
        job.confirm(number, Text("La taxe a monté."))
    job.answer(answer := Answer("duty", "droit"))
    breaches = Breaches(job, answer)

    def found(change):
        breaches.notice(change)
        while not breaches.advance():
            pass
        return breaches.numbers

    assert found(job.type(1, Text("Un, puis deux."))) == [2, 3, 31]
    assert found(job.confirm(3, Text("Le droit a monté."))) == [2, 31]
    assert found(job.record(Reshaper(job).split(1, 11))) == [3, 32]
    assert found(job.type(31, Text("La taxe."))) == [3, 31, 32]
    assert found(job.record(Reshaper(job).merge(1))) == [2, 30, 31]
    assert found(job.withdraw(answer)) == []
