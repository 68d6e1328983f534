"""Text with tags and marks, as Qt lays it out, paints it and edits it."""
