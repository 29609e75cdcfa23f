import os
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.browser.phones import AXE, CHROMIUM, phone_in, running_chromium
from tests.browser.tables import Backstage
from tests.net.sites import serving


@pytest.fixture(scope="session")
def require():
    def require(found, what):
        if not found:
            give_up = pytest.fail if os.environ.get("BROWSER_TESTS") == "required" else pytest.skip
            give_up(f"this needs {what}")

    return require


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(require):
    require(CHROMIUM, "chromium on the PATH")
    async with running_chromium() as browser:
        yield browser


@pytest.fixture
def axe(require):
    require(AXE.exists(), "`npm install` in tests/browser")


@pytest_asyncio.fixture(loop_scope="session")
async def site(cached_solutions, caplog):
    cached_solutions("house")
    async with serving() as site:
        yield site
    assert [entry.message for entry in caplog.get_records("call") if entry.levelno >= 40] == []


@pytest_asyncio.fixture(loop_scope="session")
async def new_phone(browser):
    """Each has a browser's storage of its own. None may have met a fault by the test's end."""
    async with AsyncExitStack() as phones:
        yield lambda **options: phones.enter_async_context(phone_in(browser, **options))


@pytest_asyncio.fixture(loop_scope="session")
async def ann(site, new_phone):
    """The host of a table that is still in its lobby."""
    phone = await new_phone()
    await phone.join(site.address.port, "Ann")
    return phone


@pytest.fixture
def stage(site, ann):
    return Backstage(site, ann)
