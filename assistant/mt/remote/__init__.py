"""Engines on other machines. A module here that has a `KIND` is a kind of engine, by its name."""
