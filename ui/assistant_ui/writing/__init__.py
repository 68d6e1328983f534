"""Help with typing: spelling, quotation marks, tags and case."""
