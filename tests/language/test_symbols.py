import pytest

from assistant.language.symbols import find_symbols, symbol_key


@pytest.mark.parametrize(
    "marked",
    [
        "See ¦WT/DS267/AB/R¦, ¦WT/MIN(01)/DEC/1¦ and ¦G/SPS/N/USA/1/Add.1¦.",
        "Resolution ¦S/RES/1325 (2000)¦ (¦A/C.3/70/L.1¦), 见¦A/70/1¦号",
        "¦COM(2019) 640¦ final, Regulation (EU) ¦2016/679¦, Directive ¦95/46/EC¦",
        "le règlement (CE) n° ¦1049/2001¦",
        "In 2009/2010, on 12/05/2010: HIV/AIDS, CD4/CD8, EUR/100kg, http://example.org/A/B/1",
    ],
)
def test_symbols_are_found(marked):
    text = marked.replace("¦", "")
    assert [span.of(text) for span in find_symbols(text)] == marked.split("¦")[1::2]


def test_a_key_is_the_same_in_every_spelling():
    assert symbol_key("95/46/EC") == symbol_key("95/46/CE")
    assert symbol_key("COM(2019)0640") == symbol_key("COM (2019) 640")
    assert symbol_key("A/70/1") != symbol_key("A/70/1/Add.1") != symbol_key("A/7/01/Add.1")
