"""What corrections and memories teach the engine."""
