"""A whole document's difficulty: its factors, and the edit rate to expect."""
