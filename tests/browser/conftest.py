import os
import re
from contextlib import contextmanager

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import (
    FLAGS,
    FRUGAL,
    PHONE,
    QUICK,
    TV,
    find_chromium,
    find_lightest,
    launch,
)
from tests.browser.pocket.editions import PocketAsServer, pocket_as_device
from tests.browser.pocket.phone import Phone, Site, operation
from tests.forked import QuickServer
from tools.build import GENERATED, deno
from tools.client import build_lock
from tools.pocket.site import build_site

expect.set_options(timeout=20_000)

#: A table can move on while a page is asking about it, as when a rematch overtakes the awards.
OVERTAKEN = re.compile(r"status of (409|422).*/api/tables/\w+/(?!moves|hand)")


@pytest.fixture(scope="package")
def browser(built_client):
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("NO BROWSER: install Chromium or Chrome, or set FARKLE_CHROMIUM")
        browser = launch(playwright, lightest=True)
        browser.program, browser.whole = find_lightest(playwright), find_chromium(playwright)
        yield browser
        browser.close()


@pytest.fixture
def edition():
    """See `in_both_editions`."""
    return "server"


@pytest.fixture
def server(edition, request):
    if edition == "pocket":
        return PocketAsServer(request.getfixturevalue("pocket"))
    return request.getfixturevalue("real_server")


@pytest.fixture
def device(edition, request):
    if edition == "pocket":
        return pocket_as_device(request.getfixturevalue("pocket"))
    return request.getfixturevalue("device_on_the_network")


@pytest.fixture
def real_server(home):
    with QuickServer(home) as server:
        yield server
        assert server.complaints() == ""


@pytest.fixture
def site(server):
    return f"http://farkle.test:{server.port}"


@pytest.fixture
def device_on_the_network(browser, server, site):
    """Open a page on a device of its own. The test fails on a console error or a foreign request.

    A test that means a request to fail sets `page.may_fail = True`. The device skips the
    show's waits, unless `quick` is false. With `clock`, its time can be stopped.
    """
    contexts, faults = [], []

    def open_page(path="/", size=PHONE, owner=False, quick=True, clock=False, **options):
        options = {"reduced_motion": "reduce", "has_touch": size is not TV, **options}
        context = browser.new_context(viewport=size, base_url=site, **options)
        contexts.append(context)
        if quick:
            context.add_init_script(QUICK)
        if clock:
            context.clock.install()
        page = context.new_page()
        page.may_fail = False

        def heard(message):
            meant = page.may_fail and message.text.startswith("Failed to load resource")
            told = f"{message.text} {message.location['url']}"
            if message.type == "error" and not (meant or OVERTAKEN.search(told)):
                faults.append(told)

        def asked(request):
            if not request.url.startswith((site, "data:", "blob:")):
                faults.append(request.url)

        page.on("console", heard)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", asked)
        if owner:
            server.sign_in(page)
        page.goto(path)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert found == []


@pytest.fixture(scope="session")
def built_pocket(built_client):
    with build_lock():
        deno("install", "--frozen")
    with FileLock(GENERATED / "pocket.lock"):  # Its own, so that other tests go on meanwhile.
        return build_site(quick=True)


@pytest.fixture(scope="package")
def new_phone(browser, built_pocket, tmp_path_factory):
    """Gives a phone with a file server of its own. It fails on what `device` would."""

    @contextmanager
    def make():
        site, profile = Site(built_pocket), tmp_path_factory.mktemp("profile")
        phone = Phone(browser.browser_type, browser.program, profile, site, args=FLAGS + FRUGAL)
        try:
            yield phone
        finally:
            phone.close()
            site.close()
        assert phone.faults == []

    return make


@pytest.fixture(scope="package")
def _pocket(new_phone):
    with new_phone() as phone:
        page = phone.install()
        phone.site.stop()
        yield phone, page


@pytest.fixture
def pocket(_pocket):
    """The pocket edition's start page, with no network and no games. It is installed only once."""
    phone, page = _pocket
    page.goto("about:blank")
    phone.clear("indexeddb,local_storage")
    page.set_viewport_size(PHONE)
    page.goto(phone.site.address)
    operation(page, "welcome")
    yield page
    faults, phone.faults[:] = list(phone.faults), []
    assert faults == []
