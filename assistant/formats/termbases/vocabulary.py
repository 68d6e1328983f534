"""The names that standards, tools and people give to a termbase's fields and their values."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from assistant.model.term import TermStatus
from assistant.model.term_table import SOURCE, TARGET, Role

_Meaning = TypeVar("_Meaning")

_LONGEST_NAME = 60


def key(name: str) -> str:
    """Letters and digits alone, so that "Part of speech" is "partOfSpeech"."""
    return _folded(name) if len(name) <= _LONGEST_NAME else "…"


@lru_cache(4096)
def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name.casefold())) or name.strip()


def _by_name(names: Mapping[_Meaning, str]) -> dict[str, _Meaning]:
    return {key(name): meaning for meaning, listed in names.items() for name in listed.split(",")}


DO_NOT_TRANSLATE = "do not translate, don't translate, DNT, ne pas traduire, à ne pas traduire"
_ABBREVIATION = "abbreviation, abbr, abbrev, acronym, initialism, abréviation, abr, acronyme, sigle"
_FORBIDDEN = (
    "forbidden, deprecated, superseded, obsolete, not recommended, prohibited, banned, rejected,"
    "do not use, don't use, avoid, to avoid, blacklisted, interdit, proscrit, à proscrire,"
    "à éviter, déconseillé, désuet, rejeté, ne pas utiliser, à ne pas utiliser, verboten"
)

ROLES = _by_name(
    {
        Role.TERM: "term, terms, terme, termes, string, text, texte, word, mot, expression, phrase,"
        "preferred term, terme privilégié, terme recommandé, vedette, headword, t term, benennung",
        Role.EXACT_TERM: "as written",
        Role.ADMITTED_TERM: "admitted term, admitted, synonym, synonyms, synonyme, synonymes,"
        "variant, variants, variante, variantes, alternative, alternatives, terme admis",
        Role.FORBIDDEN_TERM: f"{_FORBIDDEN}, forbidden term, forbidden terms, deprecated term,"
        "forbidden translation, terme interdit, termes interdits, terme à éviter, termes à éviter",
        Role.ABBREVIATION: f"{_ABBREVIATION}, abbreviations, acronyms, abréviations, sigles",
        Role.STATUS: "status, statut, term status, usage status, administrative status,"
        "normative authorization, acceptability, pondération",
        Role.IS_FORBIDDEN: "is forbidden",
        Role.IS_ABBREVIATION: "is abbreviation, term type, type de terme",
        Role.CASE_SENSITIVE: "case sensitive, case sensitivity, match case, sensible à la casse,"
        "respecter la casse",
        Role.PART_OF_SPEECH: "part of speech, POS, word class, catégorie grammaticale, nature,"
        "partie du discours, classe grammaticale, wortart",
        Role.GENDER: "gender, grammatical gender, genre, genre grammatical, genus",
        Role.CONTEXT: "context, contexts, contexte, example, examples, exemple, exemples,"
        "usage example, example sentence, term example, kontext",
        Role.DEFINITION: "definition, definitions, def, description, descrip, meaning, explanation,"
        "explication, sens",
        Role.SOURCE: "source, sources, reference, references, entry source, term source, quelle",
        Role.NOTE: "note, notes, comment, comments, comment all, commentaire, commentaires, remark,"
        "remarks, remarque, remarques, observation, observations, usage note, anmerkung,"
        "entry note",
        Role.DOMAIN: "domain, domains, domaine, domaines, subject, subject field, subject area,"
        "topic, sujet, e domains, fachgebiet, sachgebiet, entry domain, entry subject",
        Role.DO_NOT_TRANSLATE: f"{DO_NOT_TRANSLATE}, untranslatable, non-translatable",
        Role.TRANSLATABLE: "translatable, translate, translation note, à traduire",
        Role.LANGUAGE: "language, lang, locale, language code, langue, l code",
        Role.CONCEPT: "concept id, entry id, e id",
        Role.IGNORED: "ignore",
    }
)
SIDES = _by_name(
    {
        SOURCE: "source, src, original, de départ",
        TARGET: "target, tgt, translation, cible, traduction, équivalent, d'arrivée",
    }
)

_STATUSES = _by_name(
    {
        TermStatus.PREFERRED: "preferred, recommended, privilégié, préféré, recommandé, bevorzugt",
        TermStatus.ADMITTED: "admitted, allowed, permitted, acceptable, admis, toléré, autorisé,"
        "erlaubt, zugelassen",
        TermStatus.FORBIDDEN: _FORBIDDEN,
    }
)
# As TBX spells them: "preferredTerm" in normativeAuthorization, and with "-admn-sts" after it.
STATUSES = {
    name + ending: status
    for name, status in _STATUSES.items()
    for ending in ("", "e", "term", "termadmnsts", "termadminsts", "admnsts")
}
# These say who vouches for a term, and not how it ranks.
OTHER_STATUSES = re.compile("(standardi[sz]ed|legal|regulated|approved|validated|valide).*")

PARTS_OF_SPEECH = _by_name(
    {
        "noun": "noun, n, nom, nom commun, substantif, subst, substantiv",
        "verb": "verb, v, vb, verbe",
        "adjective": "adjective, adj, adjectif, adjektiv",
        "adverb": "adverb, adv, adverbe",
        "proper noun": "proper noun, proper name, propn, nom propre, eigenname",
    }
)
GENDERS = _by_name(
    {
        "masculine": "masculine, m, masc, masculin, nm, nom masculin, maskulinum",
        "feminine": "feminine, f, fem, féminin, nf, nom féminin, femininum",
        "neuter": "neuter, n, nt, neut, neutre, neutrum",
    }
)
ANSWERS = _by_name(
    {
        True: "yes, y, true, 1, x, ✓, ✔, oui, o, vrai, ja, wahr",
        False: "no, n, false, 0, -, non, faux, nein, falsch",
    }
)
ABBREVIATIONS = frozenset(_by_name({True: _ABBREVIATION}))
UNTRANSLATED = frozenset(_by_name({True: DO_NOT_TRANSLATE}))
