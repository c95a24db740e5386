"""A real JupyterLab on loopback, driven through Chromium."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

PATIENCE = 120  # seconds; only a failure waits this long
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_chromium():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@dataclass
class Notebook:
    """A notebook that is open in the browser. Cells are counted from 0."""

    page: Page

    def command(self, name, **arguments):
        """Run one of JupyterLab's own commands, and wait for it to finish."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-Cell-outputArea")

    def run(self, index, source=None):
        """Run a cell, after typing `source` over what it holds. Returns its output area."""
        self.page.evaluate(
            "index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }", index
        )
        if source is not None:
            self.cell(index).locator(".cm-content").focus()
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)
        self.command("notebook:run-cell")
        self.wait_until_ready()
        return self.output(index)

    def add(self, source):
        """Type `source` into a new last cell and run it. Returns its output area."""
        self.command("notebook:select-all")
        self.command("notebook:insert-cell-below")
        return self.run(self.page.locator(".jp-Notebook .jp-Cell").count() - 1, source)

    def wait_until_ready(self):
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.kernelDisplayStatus === 'idle'""",
            polling=100,
        )
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def close(self):
        self.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.context.close()


@dataclass
class Lab:
    browser: Browser
    folder: Path
    url: str
    token: str

    def open(self, name, dark=False, width=1100, height=900):
        """Open the notebook `name`, which is in `self.folder`, with a fresh kernel."""
        page = self.browser.new_page(
            viewport={"width": width, "height": height}, color_scheme="dark" if dark else "light"
        )
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{self.url}doc/tree/{quote(name)}?token={self.token}")
        notebook = Notebook(page)
        notebook.wait_until_ready()
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("() => jupyterapp.shell.collapseLeft()")
        return notebook

    def new(self, name, *sources, **options):
        """Write a notebook with one code cell for each source, and open it."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return self.open(name, **options)


@contextmanager
def jupyterlab():
    """Start JupyterLab and Chromium in a temporary folder that shares nothing with the user's."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home, token = Path(temporary), secrets.token_hex()
        with _server(home, token) as url, sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=find_chromium(),
                args=["--disable-background-networking", "--disable-component-update"],
            )
            yield Lab(browser, home / "notebooks", url, token)
            browser.close()


@contextmanager
def _server(home, token):
    (home / "notebooks").mkdir()
    for plugin, values in SETTINGS.items():
        file = home / "config/lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": token,
        "DTLEARN_RECORD": str(home / "record"),
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        f"--ServerApp.root_dir={home / 'notebooks'}",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    log = home / "server.log"
    with log.open("wb") as stream:
        server = subprocess.Popen(command, env=environment, stdout=stream, stderr=stream)
    try:
        deadline = time.monotonic() + PATIENCE
        while "is running at" not in (said := log.read_text(encoding="utf-8", errors="replace")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{said}")
            time.sleep(0.1)
        [details] = (home / "runtime").glob("jpserver-*.json")
        yield json.loads(details.read_text(encoding="utf-8"))["url"]
    finally:
        server.terminate()
        server.wait()
