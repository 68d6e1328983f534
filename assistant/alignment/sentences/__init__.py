"""The sentence aligner."""
