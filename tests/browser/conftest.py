import os

import pytest
from playwright.sync_api import expect

from .examples import SET_UP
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


@pytest.fixture(scope="session")
def notebook(lab):
    """Cell 0 has loaded the examples. Cell 1 is for each test to type into."""
    notebook = lab.new("scratch.ipynb", SET_UP, "")
    notebook.run(0)
    yield notebook
    notebook.close()
