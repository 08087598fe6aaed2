"""Record each lesson's widget, and keep the frames until what they show changes."""

import hashlib
import io
import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from publish.assets import BUILD, ROOT
from publish.lesson_widgets import widget_of
from publish.lessons import stored

PACKAGE = ROOT / "imbalance_lab"
DRAWING = "data", "desk", "methods", "plots", "scoring", "own_data", "widgets"


@cache
def _package() -> bytes:
    """A digest of all the code and data that a widget's picture may depend on."""
    files = [p for part in DRAWING for p in sorted((PACKAGE / part).rglob("*.py"))]
    files += [*sorted(PACKAGE.rglob("*.csv*")), ROOT / "requirements.lock"]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _stamp(number: str) -> str:
    cells = stored(number).cells
    code = "".join(cell.source for cell in cells if cell.cell_type == "code")
    return hashlib.sha256(_package() + code.encode()).hexdigest()[:12]


def _record(number: str, folder: Path) -> str:
    for old in folder.parent.glob(f"{number}-*"):
        shutil.rmtree(old)
    aside = folder.with_suffix(".part")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        with redirect_stdout(io.StringIO()):
            widget = widget_of(number)
        widget.record(aside)
    aside.rename(folder)
    return number


def recordings(numbers: list[str]) -> dict[str, Path]:
    """The folder of each of these lessons' widgets, recorded now if need be."""
    folders = {n: BUILD / "widgets" / f"{n}-{_stamp(n)}" for n in sorted(set(numbers))}
    if missing := {n: folder for n, folder in folders.items() if not folder.exists()}:
        print(
            f"Recording {len(missing)} widgets. This takes minutes, once.", flush=True
        )
        os.environ.update(MPLBACKEND="Agg", OMP_NUM_THREADS="1")
        os.environ.update(OPENBLAS_NUM_THREADS="1")
        workers = min(os.cpu_count() or 1, 4)
        with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
            for number in pool.map(_record, missing, missing.values()):
                print(f"  lesson {number}", flush=True)
    return folders


def copy(folder: Path, to: Path) -> None:
    """A recording's pictures and index, without its own copy of the player."""
    player = shutil.ignore_patterns("*.html", "*.js", "*.css")
    shutil.copytree(folder, to, ignore=player)
