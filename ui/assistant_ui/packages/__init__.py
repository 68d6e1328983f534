"""Job packages and return packages: making, opening, returning and importing."""
