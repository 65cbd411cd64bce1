"""The report in headless Chromium: the fixtures `browser` and `page`."""

import os
import shutil

import pytest

HOSTILE = "</script><img src=x onerror=alert(1)><!-- {{data}} & #50%"


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not driver:
        pytest.skip("chromium and chromium-driver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage", "window-size=1200,900",
                 *["no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=webdriver.chrome.service.Service(driver), options=options) as session:
        session.implicitly_wait(30)
        yield session


class Page:
    def __init__(self, browser, benchdb):
        self.browser, self.benchdb = browser, benchdb

    def open(self, *args):
        self.benchdb("report", "-o", "report.html", *args)
        self.browser.get("about:blank")
        self.browser.get((self.benchdb.folder / "report.html").as_uri())
        self.find("main > *")  # on a busy machine the driver can return before the page is there

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def script(self, expression, *args):
        return self.browser.execute_script(f"return {expression}", *args)

    def texts(self, selector):
        return self.script("[...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector)

    def follow(self, selector):
        self.find(selector).click()
        self.find("canvas")

    def actions(self):
        return pytest.importorskip("selenium.webdriver").ActionChains(self.browser)

    def drag(self, selector, distance):
        self.actions().drag_and_drop_by_offset(self.find(selector), distance, 0).perform()

    def chart(self, expression, figure=".figure"):
        return self.script(f"Chart.getChart(document.querySelector('{figure} canvas')).{expression}")

    def plotted(self, dataset, figure=".figure"):
        return self.chart(f"data.datasets[{dataset}].data.map(({{x, y}}) => ({{x, y}}))", figure)

    def press(self, *keys):
        self.actions().send_keys(*keys).perform()

    def search(self, text):
        self.find("#search").clear()
        self.find("#search").send_keys(text)

    def devtools(self, command, **parameters):
        return self.browser.execute_cdp_cmd(command, parameters)


@pytest.fixture
def page(browser, benchdb):
    yield Page(browser, benchdb)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    # A script error, or any attempt to fetch something, is logged.
    assert browser.get_log("browser") == []
