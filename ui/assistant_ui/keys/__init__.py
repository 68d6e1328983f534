"""Which key does what, and finding a command by its name."""
