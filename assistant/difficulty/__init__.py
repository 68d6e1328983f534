"""Which source words the engine will get wrong."""
