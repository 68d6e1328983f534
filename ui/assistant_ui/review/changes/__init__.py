"""The reviser's changes, and the decisions on them."""
