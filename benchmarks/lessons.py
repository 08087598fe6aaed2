"""The CPU time and peak memory of each lesson's kernel, start-up included."""

import json

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from tools.build_lessons import read, run, scripts

PROBE = """
import json, resource, sys
usage = list(map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
megabytes = usage[0].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(json.dumps([sum(u.ru_utime + u.ru_stime for u in usage), megabytes]))
"""


def measure(notebook: NotebookNode, afterwards: str = "") -> str:
    notebook.cells += [new_code_cell(PROBE), new_code_cell(afterwards)]
    if errors := run(notebook):
        raise RuntimeError(errors)
    seconds, megabytes = json.loads(notebook.cells[-2].outputs[0].text)
    return f"{seconds:5.1f} CPU s {megabytes:5.0f} MB"


def main() -> None:
    for script in scripts():
        print(f"{script.stem:24}{measure(read(script))}", flush=True)
