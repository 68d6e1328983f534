"""Numbers, dates and times read by value, and matched between two languages."""
