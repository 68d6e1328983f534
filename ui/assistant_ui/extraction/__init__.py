"""Accepting and rejecting the term candidates of a document or a memory."""
