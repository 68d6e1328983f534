"""What support staff rely on: the organization's settings, the log and the doctor."""
