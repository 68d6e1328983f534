"""The two score sheets, filled while reading."""
