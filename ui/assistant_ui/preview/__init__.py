"""The translation as a formatted document."""
