"""The Library's termbases, and the editor of an entry."""
