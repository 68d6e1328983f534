from pytest import approx

from assistant.model.text import Text
from assistant.workflow.progress import WordCount


def counted(job):
    count = WordCount(job)
    while not count.advance():
        pass
    return count


def test_words_follow_confirming_and_undoing(project, open_job):
    job = open_job(project("One two three.", "Four – five."))
    count = counted(job)
    for change, confirmed in ((job.confirm(2, Text("Quatre")), 2), (None, 0)):
        count.notice(change or job.undo(), 0)
        assert count.advance()
        assert (count.confirmed, count.total) == (confirmed, 5)


def test_the_time_left_follows_the_measured_pace_but_not_a_break(project, open_job):
    job = open_job(
        project(*(f"Ten words stand in this sentence of number {n} here." for n in range(80)))
    )
    count = counted(job)
    assert count.hours_left == approx(800 / 400)
    for number in range(1, 41):
        lunch = 3600 * (number > 20)
        count.notice(job.confirm(number, Text("Dix")), 36 * number + lunch)  # 1,000 words an hour
    count.advance()
    assert 400 / 1000 < count.hours_left < 400 / 850


def test_drafts_shorten_the_time_left_as_they_do_in_prepare(project, open_job):
    job = open_job(project("Ten words stand in this sentence of a test here."))
    unaided = counted(job).hours_left
    job.draft_with("pseudo", job.typography)
    assert 0.4 < counted(job).hours_left / unaided < 0.6
