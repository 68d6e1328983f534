"""The Prepare step."""
