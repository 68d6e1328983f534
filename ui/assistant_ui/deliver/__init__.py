"""The Deliver step: what is ready, and the document in its own format."""
