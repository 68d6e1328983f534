"""What the checks report, while typing and for the whole project."""
