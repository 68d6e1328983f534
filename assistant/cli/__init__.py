"""The commands: thin wrappers around the workflow."""
