"""Sentences, words, lemmas, numbers and typography."""
