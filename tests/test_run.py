"""run.py's decisions, with stand-ins for the programs it starts. `.ci/run` runs it for real."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = tmp_path / "my clone"
    folder.mkdir()
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    clone = SimpleNamespace(folder=folder, commands=[], failing=None)

    def check_call(command, cwd=None):
        clone.commands.append(command[2:])
        if command[2] == "venv":
            Path(command[3]).mkdir(exist_ok=True)
        if command[2] == clone.failing:
            raise subprocess.CalledProcessError(1, command)

    def popen(command, cwd):
        assert Path(command[0]).is_relative_to(clone.folder / ".venv")
        clone.commands.append(command[2:])
        return SimpleNamespace(wait=lambda: 7)

    def run(*arguments):
        """Run run.py. Return its exit code and the names of the modules that it ran."""
        clone.commands.clear()
        monkeypatch.setattr(sys, "argv", ["run.py", *arguments])
        with pytest.raises(SystemExit) as end:
            runpy.run_path(str(clone.folder / "run.py"), run_name="__main__")
        return end.value.code, [command[0] for command in clone.commands]

    monkeypatch.setattr(subprocess, "check_call", check_call)
    monkeypatch.setattr(subprocess, "Popen", popen)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    clone.run = run
    return clone


def test_it_installs_once_and_returns_the_commands_exit_code(clone):
    assert clone.run() == (7, ["venv", "pip", "dtlearn"])
    assert clone.run() == (7, ["dtlearn"])


@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml"])
def test_changed_requirements_are_installed(clone, name):
    clone.run()
    (clone.folder / name).write_bytes(b"changed")
    assert "pip" in clone.run()[1]


def test_a_moved_clone_is_installed_again(clone):
    clone.run()
    clone.folder = clone.folder.rename(clone.folder.with_name("moved"))
    assert "pip" in clone.run()[1]


@pytest.mark.parametrize("step", ["venv", "pip"])
def test_a_failed_install_is_retried(clone, step):
    clone.failing = step
    message, modules = clone.run()
    assert "Run this again" in message
    assert modules[-1] == step
    clone.failing = None
    assert clone.run()[1][-2:] == ["pip", "dtlearn"]


def test_arguments_are_passed_on(clone):
    clone.run("my folder", "--no-launch")
    assert clone.commands[-1] == ["dtlearn", "start", "my folder", "--no-launch"]
    clone.run("test", "-k", "03 or 04")
    assert clone.commands[-1][0] == "pytest"
    assert clone.commands[-1][-2:] == ["-k", "03 or 04"]


def test_an_old_python_is_told_what_it_needs(clone, monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 10, 0))
        message, modules = clone.run()
    assert "needs Python 3.11" in message
    assert modules == []
