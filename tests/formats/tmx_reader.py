"""All that a TMX file says, read with the standard library and nothing of Foreword's."""

from xml.etree import ElementTree

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


def contents(path):
    root = ElementTree.parse(path).getroot()
    return [_described(element) for element in (root.find("header"), *root.find("body"))]


def _described(element):
    """White space between elements, the order of notes and props, and the case of a language
    code say nothing. Inside a seg, everything does."""
    values, children = dict(element.attrib), [_described(child) for child in element]
    if element.tag == "tuv":
        values[LANGUAGE] = (values.pop("lang", None) or values[LANGUAGE]).lower()
    if element.tag in ("header", "ude", "tu", "tuv"):
        variants = [child for child in children if child[0] == "tuv"]
        others = sorted((child for child in children if child[0] != "tuv"), key=repr)
        return element.tag, sorted(values.items()), others, variants
    tails = [child.tail or "" for child in element]
    return element.tag, sorted(values.items()), element.text or "", children, tails
