"""A two-column Word table, for a reviser who has no translation tool."""
