"""Finding what was translated before: matches, repairs, the concordance, analysis."""
