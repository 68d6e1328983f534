"""Frozen data types. No I/O."""
