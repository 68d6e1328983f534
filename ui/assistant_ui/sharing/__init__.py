"""Sharing through the organization's server: the background sync, and the Library's page."""
