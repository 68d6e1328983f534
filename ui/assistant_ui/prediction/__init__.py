"""Predictive typing: grey text, other words for one, and words that light up together."""
