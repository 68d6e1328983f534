"""Engines, and the code above them that makes every draft obey."""
