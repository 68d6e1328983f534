"""What is known of each source word, as named columns of numbers. NaN stands for unknown.

A column's name is its group's, a full stop, and its own.
"""
