"""Word documents (.docx), transitional and strict."""
