"""Training and using the difficulty model."""
