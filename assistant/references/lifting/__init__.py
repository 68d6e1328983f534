"""Finding the passages that a new document takes from earlier ones, and their translations."""
