"""Finding known terms in a text, and new ones worth knowing."""
