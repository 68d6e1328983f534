"""Users' files: reading their text and patching translations back in."""
