"""Counting corrections, filling score sheets, and measuring engines."""
