"""Which engine drafts, how it is getting on, and the typography it writes with."""
