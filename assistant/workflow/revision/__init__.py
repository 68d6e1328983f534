"""A project goes out to a reviser, and comes back with the changes matched to its segments."""
