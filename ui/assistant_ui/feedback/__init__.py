"""The Library’s page for other people’s feedback."""
