"""Reference documents: adding, pairing, aligning and reviewing them."""
