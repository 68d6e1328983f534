"""Replaying a translator from references, to see what each way of working saves."""
