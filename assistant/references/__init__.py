"""Earlier documents: pairing their language versions, lifted passages, comparison."""
