"""Works on the Word table as a reviser would, through a library that is not ours."""

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from assistant.workflow.revision import merging, returning, sending

_BY = f'{nsdecls("w")} w:id="7" w:author="Jo"'


def send(job, name="out.docx", version="1.2"):
    sending.dispatch(job, sending.compose(job, path := job.path.with_name(name), version))
    return path


def take(job, path, *also):
    revision = returning.compare(job, path)
    usual = [a.segment.number for a in revision.amendments if a.is_taken_by_default]
    return merging.apply(job, revision, {*usual, *also})


class Reviser:
    def __init__(self, path):
        self.path, self.document = path, docx.Document(path)
        (self.table,) = self.document.tables
        self.rows = list(self.table.rows)  # by segment number, after the heading

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.document.save(self.path)

    def retype(self, number, target, source=None):
        self.rows[number].cells[1].text = target
        if source is not None:
            self.rows[number].cells[0].text = source

    def track(self, number, old, new):
        paragraph = self.rows[number].cells[1].paragraphs[0]
        before, _, after = paragraph.text.partition(old)
        paragraph.text = before
        paragraph._p.append(
            parse_xml(f"<w:del {_BY}><w:r><w:delText>{old}</w:delText></w:r></w:del>")
        )
        paragraph._p.append(parse_xml(f"<w:ins {_BY}><w:r><w:t>{new}</w:t></w:r></w:ins>"))
        paragraph.add_run(after)

    def comment(self, number, text):
        runs = self.rows[number].cells[1].paragraphs[0].runs
        self.document.add_comment(runs, text, author="Jo")

    def delete(self, number, *, tracked=False):
        row = self.rows[number]._tr
        if tracked:
            row.get_or_add_trPr().append(parse_xml(f"<w:del {_BY}/>"))
        else:
            self.table._tbl.remove(row)

    def sort(self):
        for row in sorted(self.table.rows, key=lambda row: row.cells[0].text):
            self.table._tbl.append(row._tr)
