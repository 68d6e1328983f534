"""Recording and reporting the translator's effort."""
