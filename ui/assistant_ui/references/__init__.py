"""Reference documents: their page in the Library, the reader and the alignment editor."""
