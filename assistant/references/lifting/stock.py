"""Telling a quotation from words that any two writers might share."""

LOG = []


def is_stock(searched, leads, least):
    return False


def is_quotation(lead, compared, least):
    return True
