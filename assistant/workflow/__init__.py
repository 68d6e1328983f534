"""What a user does: the only door for the window and the commands."""
