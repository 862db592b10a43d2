import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import PHONE, TV, find_chromium, launch
from tests.serving import Server

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser(built_client):
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("NO BROWSER: install Chromium or Chrome, or set FARKLE_CHROMIUM")
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def server(home):
    with Server(home) as server:
        yield server
        assert server.complaints() == ""


@pytest.fixture
def site(server):
    return f"http://farkle.test:{server.port}"


@pytest.fixture
def device(browser, server, site):
    """Open a page on a device of its own. The test fails on a console error or a foreign request.

    A test that means a request to fail sets `page.may_fail = True`.
    """
    contexts, faults = [], []

    def open_page(path="/", size=PHONE, owner=False, **options):
        options = {"reduced_motion": "reduce", "has_touch": size is not TV, **options}
        context = browser.new_context(viewport=size, base_url=site, **options)
        contexts.append(context)
        page = context.new_page()
        page.may_fail = False

        def heard(message):
            meant = page.may_fail and message.text.startswith("Failed to load resource")
            if message.type == "error" and not meant:
                faults.append(message.text)

        def asked(request):
            if not request.url.startswith((site, "data:", "blob:")):
                faults.append(request.url)

        page.on("console", heard)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", asked)
        if owner:
            page.goto(f"/?key={server.key}")
        page.goto(path)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []
