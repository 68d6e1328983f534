"""The web page, for staff with no tool."""
