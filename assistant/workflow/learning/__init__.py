"""Taking a project's lessons to the learner, and back."""
