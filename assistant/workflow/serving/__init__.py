"""What the organization's server does, with no HTTP in it."""
