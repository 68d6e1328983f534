"""Excel workbooks that are translated in place. One with a source column is a table instead."""
