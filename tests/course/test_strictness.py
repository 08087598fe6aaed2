"""The guards around the lessons can really fail."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tools.build_lessons import LESSONS

CELLS = [
    "import imbalance_lab as lab; lab.claim('Fine', 1 < 2)",
    "lab.claim('Up is down', 1 > 2)",
    "import warnings; warnings.warn('Careful')",
    "import urllib.request; urllib.request.urlopen('data:,nothing')",
]


@pytest.mark.slow
def test_nbval_fails_a_false_claim_a_warning_and_a_download(tmp_path):
    cells = [new_code_cell(source, execution_count=1) for source in CELLS]
    nbformat.write(new_notebook(cells=cells), tmp_path / "bad.ipynb")
    options = ["-c", "pyproject.toml", "-p", "no:cacheprovider", "--color=no"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *options, str(tmp_path / "bad.ipynb")],
        cwd=LESSONS.parent,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "3 failed, 1 passed" in result.stdout
    for reason in ("claim is false", "would see UserWarning", "must work offline"):
        assert reason in result.stdout
