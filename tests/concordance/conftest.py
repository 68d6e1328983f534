from concordance.stocking import library  # noqa: F401
