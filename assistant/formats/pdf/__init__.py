"""The text of PDF files, as paragraphs in reading order."""
