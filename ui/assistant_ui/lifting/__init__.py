"""Lifted passages: in Prepare, beside the grid and on the card of a question."""
