"""From a model as it is published to our own files: fetching, reading, converting, testing."""
