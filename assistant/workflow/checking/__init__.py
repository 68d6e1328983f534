"""Checking a project."""
