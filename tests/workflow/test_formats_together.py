import openpyxl

from assistant.model.text import Text
from assistant.workflow import batch, exchange
from assistant.workflow.difficulty import studies

FORMS = ["файл", "файла", "файлов"]


def catalogue(path, *forms):
    targets = "".join(f'msgstr[{n}] "{form}"\n' for n, form in enumerate(forms or ["", ""]))
    entry = f'msgid "file"\nmsgid_plural "files"\n{targets}'
    path.write_text(f'{entry}\nmsgctxt "other"\n{entry}', encoding="utf-8")
    return path


def drafted(job):
    batch.draft(job, lambda done, total: None)
    return [segment.target and segment.target.plain for segment in job.segments]


def test_a_plural_form_repeats_only_the_same_form(project, open_job, tmp_path):
    job = open_job(project(document=catalogue(tmp_path / "a.po"), target="ru"))
    job.confirm(2, Text("файла"))
    assert job.repetitions(2) == [5]
    assert drafted(job) == [None, "файла", None, None, "файла", None]


def test_a_memory_gives_each_plural_form_its_own_translation(project, open_job, tmp_path):
    exchange.import_file(catalogue(tmp_path / "old.po", *FORMS), "Main", "en", "ru")
    job = open_job(project(document=catalogue(tmp_path / "a.po"), target="ru"))
    assert drafted(job) == FORMS * 2


def test_a_workbook_that_is_no_table_is_a_document_to_mark(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["The duty rose.", "It fell again."])
    book.save(tmp_path / "a.xlsx")
    job, rows = studies.borrow(tmp_path / "a.xlsx", "en", "fr")
    job.close()
    assert [row.mt for row in rows] == [None, None]
