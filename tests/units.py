"""Short ways to write the units of a memory."""

from assistant.model.document import LanguagePair
from assistant.model.memory import Unit, Variant
from assistant.model.text import Text

EN_FR = LanguagePair("en", "fr")


def unit(source, target="cible", languages=EN_FR, neighbours=None, **details):
    source, target = (text if isinstance(text, Text) else Text(text) for text in (source, target))
    return Unit(
        (Variant(languages[0], source, neighbours), Variant(languages[1], target)), **details
    )
