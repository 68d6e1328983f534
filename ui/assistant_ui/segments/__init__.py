"""Working on segments: filtering, replacing, splitting, merging, comments and history."""
