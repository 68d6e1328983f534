"""Finding the terms of a text: spotting phrases, counting, ranking and translating them."""
