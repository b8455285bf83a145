import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from page_user import DESKTOP, HOST, PATIENCE_MS, PageUser
from support import cannot_run


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        cannot_run("the browser tests need Chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=found, args=flags)


@pytest.fixture
def visit(browser, server):
    """Opens the page in a fresh browser profile. The test fails if any of them logs an error that it did not expect."""
    users = []

    def open_page(route="", *, screen=DESKTOP, locale="en-GB", at=server):
        context = browser.new_context(locale=locale, reduced_motion="reduce", **screen)
        users.append(PageUser(context, at, route))
        return users[-1]

    yield open_page
    errors = [error for user in users for error in user.unexpected_errors()]
    for user in users:
        user.page.context.close()
    assert errors == []
