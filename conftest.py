"""What holds for every test, here so that `pytest --nbval notebooks` follows it too."""

import pytest
from nbval.plugin import IPyNbFile

from dtlearn.tutor import keeping, record, session


def pytest_collectstart(collector):
    # Fonts make these differ between machines. Each has a text/plain twin, which is compared.
    # nbval itself leaves out PNG and widget views.
    if isinstance(collector, IPyNbFile):
        collector.skip_compare += ("text/html", "image/svg+xml")


@pytest.fixture
def restart():
    """Forget all that a kernel forgets when it stops."""

    def restart():
        record.current.cache_clear()
        for memory in (session.asked, session.hints_shown, keeping.passed, keeping.lent):
            memory.clear()

    return restart


@pytest.fixture(autouse=True)
def new_student(restart, tmp_path_factory, monkeypatch):
    """Each test has a record of its own, outside the repository."""
    monkeypatch.setenv("DTLEARN_RECORD", str(tmp_path_factory.mktemp("record")))
    restart()
