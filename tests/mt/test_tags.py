import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.words import find_words
from assistant.model.document import LanguagePair
from assistant.model.draft import Draft, Link
from assistant.model.text import Tag, TagKind, Text
from assistant.mt.tags import carry_tags

FRENCH = LanguagePair("en", "fr")
MARKS = {"[": TagKind.OPEN, "]": TagKind.CLOSE, "^": TagKind.OBJECT}


def tagged(marked):
    plain, tags, opened = "", [], []
    for letter in marked:
        if letter not in MARKS:
            plain += letter
            continue
        number = opened.pop() if letter == "]" else len(tags) + 1
        opened += [number] * (letter == "[")
        tags.append(Tag(number, MARKS[letter], len(plain), "bold"))
    return Text(plain, tuple(tags))


def marked(text):
    letters, signs = list(text.plain), {kind: sign for sign, kind in MARKS.items()}
    for tag in reversed(text.tags):
        letters.insert(tag.offset, signs[tag.kind])
    return "".join(letters)


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("The [red] car stopped.", "voiture [rouge]"),
        ("It examines [safeguard measures] and prices.", "les [mesures de sauvegarde]"),
        ("It examines [the measures] and prices.", "[les mesures]"),
        ("The report^ is long.", "rapport^ est"),
        ("The report is long.^", ".^"),
    ],
)
def test_tags_follow_the_words_of_a_real_draft(draft, source, holds):
    text = tagged(source)
    assert holds in marked(carry_tags(text, draft(text.plain), FRENCH))


def linked(source, text, links):
    """`links` are pairs of word indexes, as in "0-1 2-0"."""
    ours, theirs = find_words(source.plain), find_words(text)
    pairs = sorted(tuple(map(int, link.split("-")))[::-1] for link in links.split())
    return Draft(text, tuple(Link(ours[i], theirs[j], 1.0) for j, i in pairs))


@pytest.mark.parametrize(
    ("source", "links", "expected"),
    [
        ("[Energy is vital.]", "0-1", "[L’énergie est essentielle.]"),
        ("It names partnerships^.", "2-3", "Il cite des partenariats financés par l’UE^."),
        ("Set [max_size] first", "0-1 1-2 3-0", "Réglez d’abord [max_size] ici"),
        ("Use [Save] or [Open].", "0-0 2-2", "Utilisez [Enregistrer] ou [Ouvrir]."),
        ("The CO[2] level", "1-3 2-1", "Le niveau de CO[2]"),
        ("Delete ^ now", "0-0 1-1", "Supprimer ^ maintenant"),
        ("^ files in ^", "0-0 1-1", "^ fichiers dans ^"),
        ("Run ^, then stop", "0-0 1-1 2-2", "Lancez ^, puis arrêtez"),
    ],
)
def test_tags_are_placed_where_links_are_few_or_wrong(source, links, expected):
    text, draft = tagged(source), " ".join(tagged(expected).plain.replace(" ,", ",").split())
    assert marked(carry_tags(text, linked(text, draft, links), FRENCH)) == expected


@given(st.text("ab ,.^", max_size=12), st.text("ab ,.^", max_size=8), st.text("ab ,.", max_size=12))
def test_any_draft_takes_any_tags(outside, inside, draft):
    source = tagged(f"{outside}[{inside}[{outside}]]{inside}[{inside}]")
    result = carry_tags(source, Draft(draft), FRENCH)
    assert len(result.tags) == len(source.tags)
    assert result.plain.replace(" ", "") == draft.replace(" ", "")
    offsets = [0, *(tag.offset for tag in result.tags), len(result.plain)]
    assert offsets == sorted(offsets)


@given(st.data())
def test_every_tag_is_carried_and_well_formed_whatever_the_alignment(data):
    source = tagged("One [two [three]] four,^ [five] six^.")
    text = "Un deux, trois quatre cinq."
    choice = st.sampled_from(find_words(source.plain))
    links = tuple(Link(data.draw(choice), word, 1.0) for word in find_words(text))
    tags = carry_tags(source, Draft(text, links), FRENCH).tags
    assert sorted((t.id, t.kind) for t in tags) == sorted((t.id, t.kind) for t in source.tags)
    assert [t.offset for t in tags] == sorted(t.offset for t in tags)
    opened = []
    for tag in tags:
        if tag.kind is TagKind.OPEN:
            opened.append(tag.id)
        elif tag.kind is TagKind.CLOSE:
            assert opened.pop() == tag.id
