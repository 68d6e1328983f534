"""For when something goes wrong: faults, the doctor, backups, the organization's settings."""
