"""What became of each sentence from one version of a text to the next."""
