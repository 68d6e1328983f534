"""Other people's feedback, and the terminologist's queue."""
