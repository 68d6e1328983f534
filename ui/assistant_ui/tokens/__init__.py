"""Who may use the server that runs on this library."""
