"""Extracting terms, and deciding on them."""
