"""Tables of segments: delimited text and Excel workbooks, with columns found by header."""
