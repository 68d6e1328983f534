"""Measuring engines on a test set."""
