import os

import pytest
from playwright.sync_api import expect

from .lab import BROWSERS, PATIENCE, find_chromium, jupyterlab


@pytest.fixture(scope="session")
def lab():
    if find_chromium() is None:
        reason = f"The browser tests need one of these on PATH: {', '.join(BROWSERS)}."
        if os.environ.get("DTLEARN_REQUIRE_BROWSER") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    expect.set_options(timeout=PATIENCE * 1000 / 4)
    with jupyterlab() as lab:
        yield lab
