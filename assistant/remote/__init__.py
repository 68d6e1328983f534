"""Talking to other machines: connections, retries and secrets."""
