"""The Translate step: the grid, its editor and the side pane."""
