"""A module for each subject. Every `Check` with a name in here is found and run."""
