"""Job packages and return packages as files, and what an opened one keeps."""
