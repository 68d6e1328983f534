"""Texts and files that the web page sends: read, asked about, then translated."""
