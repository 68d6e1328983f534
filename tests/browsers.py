"""A real Chromium that can reach nothing but the loopback address, and the page as it is used."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage --no-proxy-server"
)
_NAMED = """
const named = (each) => (each.labels?.[0] ?? each).textContent.trim().startsWith(arguments[0]);
const scope = document.querySelector("dialog[open]") ?? arguments[1] ?? document;
return [...scope.querySelectorAll("button, a, input, select, textarea")]
    .findLast((each) => each.checkVisibility() && named(each));
"""


class Browser(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = CHROMIUM
        for flag in (*_FLAGS.split(), "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
            options.add_argument(flag)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # it does not start as root otherwise
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        super().__init__(options, webdriver.ChromeService(DRIVER))

    def visit(self, url, *, language="en-GB", scheme="light", size=(1366, 768)):
        """As somebody who has never been there."""
        agent = self.execute_script("return navigator.userAgent")
        for command, values in {
            "Network.clearBrowserCookies": {},
            "Emulation.setUserAgentOverride": {"userAgent": agent, "acceptLanguage": language},
            "Emulation.setEmulatedMedia": {
                "features": [{"name": "prefers-color-scheme", "value": scheme}]
            },
            "Emulation.setDeviceMetricsOverride": dict(
                zip(("width", "height"), size, strict=True), deviceScaleFactor=1, mobile=False
            ),
        }.items():
            self.execute_cdp_cmd(command, values)
        self.get(url)

    def until(self, condition):
        try:
            return WebDriverWait(self, 120, 0.1).until(lambda _: condition())
        except Exception as error:
            error.add_note(f"{self.shown}\n{self.get_log('browser')}")
            raise

    @property
    def shown(self):
        return self.execute_script("return document.body.innerText")

    def sees(self, words):
        return self.until(lambda: words in self.shown)

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def control(self, label, within=None):
        """The last in view whose label starts so."""
        return self.until(lambda: self.execute_script(_NAMED, label, within))

    def choose(self, label, option):
        Select(self.control(label)).select_by_visible_text(option)

    def paste(self, label, text):
        self.control(label).clear()
        self.control(label).click()
        self.execute_cdp_cmd("Input.insertText", {"text": text})

    def press(self, *keys):
        self.switch_to.active_element.send_keys(*keys)

    def sign_in(self, secret):
        self.until(lambda: self.switch_to.active_element.get_attribute("type") == "password")
        self.press(secret, "\n")
        self.until(lambda: self.all("#start:not([hidden])"))
