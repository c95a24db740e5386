"""Install the course into .venv, then start it or test it.

python run.py [options]         the options go to `dtlearn start`
python run.py test [options]    the options go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"This course needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Install a newer Python and run this file with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")


def install() -> None:
    """Do nothing if the last install finished, in this folder, from the same requirements."""
    recipe = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    digest = hashlib.sha256(b"".join([*recipe, bytes(ROOT)])).hexdigest().encode()
    stamp = VENV / "installed.sha256"
    if stamp.exists() and stamp.read_bytes() == digest:
        return
    print("Installing the course into .venv. The first time takes a few minutes.", flush=True)
    stamp.unlink(missing_ok=True)
    if not any(SCRIPTS.glob("pip*")):
        subprocess.check_call([sys.executable, "-m", "venv", VENV])
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    subprocess.check_call([*pip, "install", "-r", "requirements.txt"], cwd=ROOT)
    stamp.write_bytes(digest)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        command = ["pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments[1:]]
    else:
        command = ["dtlearn", "start", *arguments]
    try:
        install()
        child = subprocess.Popen([PYTHON, "-m", *command], cwd=ROOT)
    except subprocess.CalledProcessError:
        sys.exit("The install did not finish: the reason is above. Run this again to retry.")
    except OSError as error:
        sys.exit(f"{error}\nCheck that you may write in {ROOT}, delete .venv there, and retry.")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The child gets Ctrl+C too, and decides.
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
