"""The page in a real Chromium."""

import docx
import pytest
from selenium.webdriver import Keys

from assistant.model.feedback import Pile
from assistant.store.feedback import FeedbackStore
from assistant.workflow.serving.tokens import revoke_token
from browsers import CHROMIUM, DRIVER, Browser
from server.page import *  # noqa: F403
from server.page import ARABIC, MARKUP
from servers import Server
from units import EN_FR

pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="Chromium is not installed")

REPORT = (
    ("Veldoria has set a ", "bound rate", " for every agricultural product."),
    ("The average ", "bound rate", " is 24.5%."),
    ("Importers have asked for lower ", "bound rates", "."),
)


@pytest.fixture(scope="module")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    """A script's error, or a breach of the policy, fails the test."""
    yield chromium
    logged = chromium.get_log("browser")
    assert [e for e in logged if e["level"] == "SEVERE" and e["source"] != "network"] == []


def unnamed(browser):
    """The controls in view that a screen reader could not name."""
    nodes = browser.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    roles = ("button", "link", "textbox", "searchbox", "combobox", "radio", "dialog", "table")
    controls = [n for n in nodes if not n["ignored"] and n["role"]["value"] in roles]
    assert controls
    return [node for node in controls if not node["name"]["value"]]


def test_a_word_file_is_asked_about_translated_and_corrected(browser, model, tmp_path):
    report = docx.Document()
    for runs in REPORT:
        paragraph = report.add_paragraph()
        for index, text in enumerate(runs):
            paragraph.add_run(text).bold = index == 1 or None
    report.save(tmp_path / "report.docx")
    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    with Server(engine=model.name) as server:
        browser.visit(server.url)
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
        browser.sign_in(server.client(name="Amélie").secret)
        browser.choose("Into", "French")
        browser.all("#file")[0].send_keys(str(tmp_path / "report.docx"))
        browser.sees("report.docx")
        browser.press(Keys.ENTER)
        browser.sees("A few questions first")
        browser.refresh()
        browser.sees("A few questions first")
        assert not unnamed(browser)
        card = browser.all(".question")[0]
        assert [mark.text for mark in card.find_elements("tag name", "mark")] == [
            runs[1] for runs in REPORT
        ]
        browser.press(Keys.TAB, Keys.ARROW_DOWN)
        candidate = browser.control("Your answer", card).get_property("value")
        assert candidate.startswith("taux")
        browser.press(Keys.TAB, "taux consolidé", Keys.ENTER)
        browser.control("Translate").click()
        browser.control("Download report.fr.docx").click()
        browser.until((tmp_path / "report.fr.docx").exists)
        paragraphs = docx.Document(tmp_path / "report.fr.docx").paragraphs
        answered = ["taux consolidé", "taux consolidé", "taux consolidés"]
        assert [run.text for p in paragraphs for run in p.runs if run.bold] == answered
        assert [mark.text for mark in browser.all("#rows mark")] == answered

        browser.control("Rate or correct").click()
        assert not unnamed(browser)
        browser.control("Send").click()
        browser.sees("Give a rating")
        browser.control("2").click()
        browser.paste("Your correction", corrected := "Les importateurs veulent des taux bas.")
        browser.control("Send").click()
        browser.sees("Sent. Thank you")
        browser.control("Rate this translation").click()
        browser.control("4").click()
        browser.control("Send").click()
        browser.until(lambda: browser.all("#rate")[0].text == "Sent. Thank you")

        browser.control("Change answers").click()
        browser.control("Keep it untranslated", browser.all(".question")[0]).click()
        browser.control("Translate").click()
        browser.sees("Your translation")
        assert browser.all("#rows mark")[0].text == "bound rate"
    with FeedbackStore.open() as store:
        stored = [item.feedback for pile in Pile for item in store.pile(EN_FR, pile, 9)]
    assert sorted((f.rating, f.source, f.correction, f.author) for f in stored) == [
        (2, "".join(REPORT[2]), corrected, "Amélie"),
        (4, " ".join(map("".join, REPORT)), "", "Amélie"),
    ]


def translate(browser, text, labels=("Text", "Continue")):
    browser.paste(labels[0], text)
    browser.control(labels[1]).click()
    browser.until(lambda: browser.all("#questions:not([hidden]), #result:not([hidden])"))
    for button in browser.all("#questions:not([hidden]) #answer"):
        button.click()
    return browser.until(lambda: browser.all("#result:not([hidden]) #translation"))[0]


def test_markup_stays_text_and_arabic_runs_from_the_right(browser, site):
    browser.visit(site.url)
    browser.sign_in(site.client("read", MARKUP).secret)
    assert not unnamed(browser)
    browser.choose("From", "English")
    browser.choose("Into", "Arabic")
    shown = translate(browser, f"{MARKUP}\n\nSecond.")
    assert shown.text == "<ímg src=x ónérrór=álért(1)>\n\nSécónd."
    assert (shown.value_of_css_property("direction"), shown.get_attribute("lang")) == ("rtl", "ar")
    assert "Rate" not in browser.shown  # a reader may not

    browser.control("Concordancer").click()
    browser.choose("From", "English")
    browser.choose("Into", "Arabic")
    browser.control("Word or phrase").send_keys("panels", Keys.ENTER)
    browser.sees("Showing 1 of 1")
    source, target, document, _ = browser.all("#hits p")
    assert source.find_element("tag name", "mark").text == "panel"
    assert (target.text, target.get_attribute("dir"), document.text) == (ARABIC, "rtl", MARKUP)
    assert browser.all("#user")[0].text == MARKUP
    assert len(browser.all("img")) == 1
    assert not unnamed(browser)
    assert browser.execute_script("return document.cookie") == ""


def test_in_french_on_a_telephone_until_the_token_is_revoked(browser, site):
    browser.visit(site.url, language="de,fr-CH,en", scheme="dark", size=(360, 740))
    browser.sees("Jeton")
    browser.press("fw_wrong", Keys.ENTER)
    browser.sees("Ce jeton n’est pas valable")
    browser.control("Jeton").clear()
    browser.control("Jeton").click()
    browser.sign_in(site.client(name="Partie").secret)
    browser.choose("Vers", "Français")
    browser.control("Continuer").click()
    browser.sees("Collez un texte")
    text = f"It is at {'w' * 80} and it is not in the list."
    assert translate(browser, text, ("Texte", "Continuer")).text.startswith("Ít ís át")
    assert browser.execute_script("return document.body.scrollWidth <= innerWidth")

    browser.control("Nouvelle traduction").click()
    revoke_token("Partie")
    browser.control("Continuer").click()
    browser.sees("Votre session a pris fin")
    browser.sign_in(site.client().secret)
    assert browser.control("Texte").get_property("value") == text
    browser.control("Se déconnecter").click()
    browser.sees("Jeton")
    assert (browser.get_cookies(), browser.all("#text")[0].get_property("value")) == ([], "")
