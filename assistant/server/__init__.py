"""The organization's server: an HTTP API and a web page."""
