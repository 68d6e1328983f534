"""Predictive typing: what the window offers as a person types, with no Qt in it."""
