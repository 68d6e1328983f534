"""XLIFF, and the bilingual files and packages of other tools."""
