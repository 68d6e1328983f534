"""The phrase editor: a segment as boxes joined by lines."""
