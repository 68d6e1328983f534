"""From an empty window to an open project."""
