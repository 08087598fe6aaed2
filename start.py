"""Set up Imbalance Lab in .venv, then open the course or test it.

python start.py           open JupyterLab on lesson 00
python start.py test      run the tests, every lesson among them
                          (--quick for the fast ones, --lesson 07 for one lesson's)
python start.py site      build the web site into _site/
python start.py slides    build the teachers' slides into _slides/
python start.py --help    more options
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so an interrupted install leaves none and is done again.
STAMP = VENV / "installed.txt"
DEEPEST = 97  # What is left of Windows' 260 characters by the longest path in .venv.


def too_deep() -> bool:
    """Whether the system refuses a path as long as the longest that .venv will hold."""
    probe = ROOT / ("x" * (260 - DEEPEST - 2))
    try:
        probe.touch()
    except FileNotFoundError:  # So says Windows, of a path that is too long.
        return True
    except OSError:
        return False  # Any other cause is reported by the step that meets it.
    probe.unlink()
    return False


def install() -> None:
    place = hashlib.sha256(f"{sys.version_info[:2]} {ROOT!a}".encode()).hexdigest()
    files = [(ROOT / n).read_bytes() for n in ("requirements.lock", "pyproject.toml")]
    wanted = [place, hashlib.sha256(b"".join(files)).hexdigest()]
    found = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    if found == wanted:
        return

    if too_deep():
        sys.exit(
            f"This folder's path has {len(str(ROOT))} characters, and Windows cannot "
            f"install the libraries in one of over {DEEPEST}. Move the folder to a "
            "shorter path, such as C:\\course, or switch on long paths in Windows."
        )
    pip = [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    steps = [
        (
            "Installing the libraries (a few silent minutes, once)",
            [*pip, "-r", "requirements.lock"],
            "Check your internet connection and free disk space.",
        ),
        ("Installing the course", [*pip, "--no-deps", "-e", "."], "See pip's message."),
    ]
    # A package that pip was stopped in the middle of can look installed, so an
    # unfinished environment is made afresh, as is one that has moved or belongs
    # to another Python. pip's cache keeps the downloads.
    if found[:1] != [place]:
        if Path(sys.prefix).resolve() == VENV.resolve():
            sys.exit(".venv needs rebuilding. Leave it (`deactivate`) and try again.")
        venv = [sys.executable, "-m", "venv", "--clear", str(VENV)]
        advice = "On Debian or Ubuntu, install the package python3-venv."
        steps.insert(0, ("Creating .venv", venv, advice))

    STAMP.unlink(missing_ok=True)
    for number, (title, command, advice) in enumerate(steps, 1):
        print(f"[{number}/{len(steps)}] {title}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"That step failed. {advice} Then run the same command again.")
    STAMP.write_text(" ".join(wanted))


def main(args: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Imbalance Lab needs Python 3.11 or newer. This is " + sys.version)
    try:
        install()
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run the same command again to finish the install.")
    if args[:1] == ["test"]:
        command, folder = ["pytest", "--numprocesses=2", *args[1:]], ROOT
    elif args[:1] in (["slides"], ["site"]):
        command, folder = [f"publish.{args[0]}", *args[1:]], ROOT
    else:
        command, folder = ["imbalance_lab.cli", *args], Path.cwd()
    child = subprocess.Popen([str(PYTHON), "-m", *command], cwd=folder)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:
            pass  # The child has the Ctrl+C too, and JupyterLab asks before it stops.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
