"""The phrase editor, with no Qt in it."""
