"""What translating costs: recording it, and its report."""
