"""The concordancer: a phrase in the memories, beside its translations."""
