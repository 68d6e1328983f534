"""Two versions of a document side by side, and a project’s earlier and later versions."""
