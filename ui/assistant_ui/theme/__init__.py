"""Light and dark: colours, fonts, icons and the style sheet."""
