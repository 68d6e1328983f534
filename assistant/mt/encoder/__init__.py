"""The multilingual sentence encoder, which helps the sentence aligner."""
