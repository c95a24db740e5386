import shutil
from itertools import count

import pytest
from nbformat import NotebookNode
from nbval.plugin import IPyNbFile, NbCellError


@pytest.fixture
def nbval(request, tmp_path, monkeypatch):
    """Run a notebook through nbval, and return its code cells with the outputs of this run.

    It runs as a copy in an empty folder, so that what it writes stays out of the repository.
    """
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("PYTHONHASHSEED", "1")  # The build uses 0: the order of a set must not show.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    runs = count()

    def run(path):
        monkeypatch.setenv("DTLEARN_RECORD", str(tmp_path / f"record-{next(runs)}"))
        copy = tmp_path / "nbval" / path.name
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, copy)
        notebook = IPyNbFile.from_parent(request.node.parent, path=copy, nodeid=path.name)
        request.config.hook.pytest_collectstart(collector=notebook)
        items, problems = list(notebook.collect()), []
        notebook.setup()
        try:
            for item in items:
                try:
                    item.runtest()
                except NbCellError as error:
                    problems.append(f"{error}:\n{error.source}\n{error.inner_traceback}")
                    if "outputs differ" not in str(error):
                        break
        finally:
            notebook.teardown()
        if problems:
            pytest.fail("\n\n".join(problems), pytrace=False)
        return [NotebookNode(item.cell, outputs=item.test_outputs) for item in items]

    return run
