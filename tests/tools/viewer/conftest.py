import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PATIENCE

PROGRAMS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}


@pytest.fixture(scope="package")
def context():
    """One browser for all the tests. It is Chromium, unless TOUCHLINE_TEST_BROWSER is `firefox`."""
    name = os.environ.get("TOUCHLINE_TEST_BROWSER", "chromium")
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"the viewer's tests need {name} on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        channel = "moz-firefox" if name == "firefox" else None  # This drives a Firefox that Playwright did not build.
        browser = getattr(playwright, name).launch(executable_path=program, channel=channel)
        yield browser.new_context(viewport={"width": 1100, "height": 700})


@pytest.fixture
def page(context):
    """It must report no error, which includes any breach of its content security policy."""
    errors, page = [], context.new_page()
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda line: line.type == "error" and "net::" not in line.text and errors.append(line.text))
    yield page
    page.close()
    assert errors == []
