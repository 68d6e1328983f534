"""Feedback from other people: a usefulness filter, and entries (Pighin, Màrquez, May 2012)."""
