"""What to ask the translator, and where each answer applies."""
