import json
import os
import re
import secrets
import stat
import subprocess
import sys

import pytest
import requests
from bs4 import BeautifulSoup
from requests.adapters import HTTPAdapter, Retry
from typer.testing import CliRunner

from dtlearn import shipped
from dtlearn.cli import app
from dtlearn.tutor.record import Record


@pytest.fixture(autouse=True)
def read_only_course(tmp_path, monkeypatch):
    for name in ("00-a.ipynb", "01-b.ipynb", "solutions/00-a.ipynb", "source/00-a.py"):
        file = tmp_path / "shipped" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(name, encoding="utf-8")
        file.chmod(0o444)
    monkeypatch.setattr(shipped, "NOTEBOOKS", tmp_path / "shipped")
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


def start(*arguments):
    return CliRunner().invoke(app, ["start", "--no-launch", *arguments])


def untracked():
    subprocess.run(["git", "init", "--quiet"], check=True)
    return subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], text=True)


def test_it_copies_writable_lessons_and_data(home):
    assert start().exit_code == 0
    course = home / "my-course"
    expected = [".dtlearn", ".gitignore", "00-a.ipynb", "01-b.ipynb", "data"]
    assert sorted(os.listdir(course)) == expected
    assert (course / "data/iris.csv").read_bytes() == (shipped.DATA / "iris.csv").read_bytes()
    assert (course / "00-a.ipynb").stat().st_mode & stat.S_IWUSR


def test_a_second_start_keeps_work_and_restores_what_was_deleted(home):
    start()
    (home / "my-course/00-a.ipynb").write_bytes(b"my work")
    (home / "my-course/01-b.ipynb").unlink()
    assert "Files copied: 1." in start().output
    assert (home / "my-course/00-a.ipynb").read_bytes() == b"my work"
    assert (home / "my-course/01-b.ipynb").read_bytes() == b"01-b.ipynb"


def test_solutions_go_beside_the_students_work(home):
    start("--solutions")
    assert (home / "my-course/00-a.ipynb").read_bytes() == b"00-a.ipynb"
    assert (home / "my-course/solutions/00-a.ipynb").read_bytes() == b"solutions/00-a.ipynb"


def test_git_ignores_a_new_folder_whatever_its_name(home):
    start("term 1/天気")
    (home / "term 1/天気/wine.pdf").touch()
    assert untracked() == ""


def test_git_still_sees_other_files_in_a_folder_that_was_in_use(home):
    (home / "thesis.tex").touch()
    start(".")
    assert untracked() == "thesis.tex\n"


@pytest.mark.parametrize("folder", ["notes.txt", "notes.txt/course"])
def test_a_file_in_the_way_gets_one_message(home, folder):
    (home / "notes.txt").write_bytes(b"mine")
    result = start(folder)
    assert result.exit_code == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("dtlearn: notes.txt")
    assert (home / "notes.txt").read_bytes() == b"mine"


def test_it_opens_a_real_offline_jupyterlab_with_this_python(tmp_path):
    # Another environment has claimed the kernel name that the lessons ask for.
    rival = tmp_path / "jupyter/kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_bytes(b'{"argv": ["other-python"], "display_name": "Other"}')
    (tmp_path / "jupyter/jupyter_server_config.json").write_bytes(
        b'{"ServerApp": {"open_browser": false, "ip": "127.0.0.1", "port": 0}}'
    )
    settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    environment = os.environ | dict.fromkeys(settings, str(tmp_path / "jupyter"))
    environment |= {"JUPYTER_PREFER_ENV_PATH": "0", "JUPYTER_TOKEN": secrets.token_hex()}
    command = [sys.executable, "-m", "dtlearn", "start"]
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as lab:
        try:
            found = (re.search(rb"http://127.0.0.1:\d+", line) for line in lab.stderr)
            address = next(filter(None, found))[0].decode()
            client = requests.Session()
            client.trust_env = False
            # The address is printed just before the server listens.
            client.mount("http://", HTTPAdapter(max_retries=Retry(connect=9, backoff_factor=0.1)))
            client.headers["Authorization"] = f"token {environment['JUPYTER_TOKEN']}"
            page = client.get(f"{address}/lab", timeout=60).text
            kernels = client.get(f"{address}/api/kernelspecs", timeout=60).json()["kernelspecs"]
            client.post(f"{address}/api/shutdown", timeout=60)
            lab.communicate(timeout=60)
        finally:
            lab.terminate()
    assert lab.returncode == 0
    assert kernels["python3"]["spec"]["argv"][0] != "other-python"
    config = json.loads(BeautifulSoup(page, "html.parser").find(id="jupyter-config-data").text)
    assert config["news"] == {"disabled": True}
    assert "@jupyterlab/apputils-extension:announcements" in config["disabledExtensions"]
    assert config["extensionManager"]["can_install"] is False
    assert config["serverRoot"].endswith("my-course")


@pytest.fixture
def launches(monkeypatch):
    launches, popen = [], subprocess.Popen

    def record(command, cwd, env):
        launches.append((command, cwd))
        return popen([sys.executable, "-c", "raise SystemExit(3)"])

    monkeypatch.setattr(subprocess, "Popen", record)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return launches


def test_it_opens_the_first_lesson_and_returns_jupyterlabs_exit_code(home, launches):
    assert CliRunner().invoke(app, ["start"]).exit_code == 3
    ((command, folder),) = launches
    assert command[:4] == [sys.executable, "-m", "jupyterlab", "00-a.ipynb"]
    assert folder == (home / "my-course").resolve()


@pytest.mark.parametrize("name", ["01-b.ipynb", "my gains.ipynb", "week 2/gains.ipynb"])
def test_it_returns_to_the_lesson_last_worked_on_whatever_its_name(home, launches, name):
    lesson = json.dumps({"cells": [{"cell_type": "code", "source": ['dt.check("gain", 1)']}]})
    (shipped.NOTEBOOKS / "01-b.ipynb").unlink()
    (shipped.NOTEBOOKS / "01-b.ipynb").write_text(lesson, encoding="utf-8")
    start()
    course = home / "my-course"
    (course / "week 2").mkdir()
    (course / "01-b.ipynb").rename(course / name)
    Record(course / ".dtlearn").add("gain", status="incorrect")
    CliRunner().invoke(app, ["start"])
    assert course / launches[0][0][3] == course / name


def test_help_loads_no_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "dtlearn", "--help"]
    result = subprocess.run(command, capture_output=True, check=True)
    assert b"start" in result.stdout
    loaded = {line.split()[-1] for line in result.stderr.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "pandas", "sklearn", "matplotlib", "IPython"}
