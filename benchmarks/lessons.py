"""The CPU time and peak memory of each lesson's kernel, start-up included."""

import json

from nbformat.v4 import new_code_cell

from tools.build_lessons import read, run, scripts

PROBE = """
import json, resource, sys
usage = list(map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)))
megabytes = usage[0].ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(json.dumps([sum(u.ru_utime + u.ru_stime for u in usage), megabytes]))
"""


def main() -> None:
    for script in scripts():
        notebook = read(script)
        notebook.cells.append(new_code_cell(PROBE))
        if errors := run(notebook):
            raise RuntimeError(f"{script.stem} failed: {errors}")
        seconds, megabytes = json.loads(notebook.cells[-1].outputs[0].text)
        print(f"{script.stem:24}{seconds:5.1f} CPU s {megabytes:5.0f} MB", flush=True)
