"""Passages lifted from earlier documents."""
