import os
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from tests.browser.chromium import PROGRAM, running_chromium
from tests.browser.phones import AXE, phone_in
from tests.net.guests import serving


def _skip(reason):
    if os.environ.get("BROWSER_TESTS") == "required":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if PROGRAM is None:
        _skip("the browser tests need chromium on the PATH")
    async with running_chromium() as browser:
        yield browser


@pytest.fixture
def axe():
    if not AXE.exists():
        _skip("the accessibility check needs `npm install` in tests/browser")


@pytest_asyncio.fixture(loop_scope="session")
async def site(browser, cached_solutions):
    cached_solutions("house")
    async with serving() as site:
        yield site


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
