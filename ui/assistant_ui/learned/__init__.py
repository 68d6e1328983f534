"""The rules learned from corrections, in the Library and for the open project."""
