"""A job sent to someone who works offline, their work on it, and its return."""
