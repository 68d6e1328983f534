"""A reviser's changes."""
