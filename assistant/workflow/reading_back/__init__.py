"""Reading back a delivered file that a reviser has corrected."""
