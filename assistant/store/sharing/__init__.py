"""Both ends of a shared memory or termbase: the server's feed, and the desktop's replica."""
