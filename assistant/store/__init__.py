"""What is kept on disk: projects and settings."""
