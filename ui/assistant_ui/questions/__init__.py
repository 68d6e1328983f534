"""The Questions step: a ranked list beside one card."""
