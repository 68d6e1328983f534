"""The Library’s remote engines."""
