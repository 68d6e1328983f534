"""How a page of the Library speaks of what it holds."""

from typing import NamedTuple

Counted = tuple[str, str]  # for one, and for any other number


class Words(NamedTuple):
    glyph: str
    title: str
    default_name: str
    size: Counted
    none_yet: tuple[str, str]  # a heading and its detail, as are the next two
    empty: tuple[str, str]
    no_match: tuple[str, str]
    import_heading: str
    import_kinds: str
    destination: str
    new_destination: str
    imported: Counted
    export_heading: str
    own_format: tuple[str, str]  # as the file dialog lists it, and its ending
    exported: Counted
    delete: str
    goes_with_it: Counted
    delete_stopped: str
    delete_one: tuple[str, str, str]  # the question, what will happen, and the button
