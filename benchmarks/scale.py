"""Lesson 13 at one to ten million rows: the whole of it, and its chunked passes."""

from nbformat.v4 import new_code_cell

from benchmarks.lessons import measure
from tools.build_lessons import read, script_of

# Claims are made for ten million rows, so a smaller run may show a cross.
LENIENT = "import os; del os.environ['IMBALANCE_LAB_STRICT']"
PASSES = """
import tracemalloc
tracemalloc.start()
count_clusters(one_pass(SEED))
for chunk in one_pass(SEED):
    gated(chunk.X)
print(f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f}")
"""


def main() -> None:
    for n_rows in (1_000_000, 3_000_000, 10_000_000):
        notebook = read(script_of("13"))
        for cell in notebook.cells:
            cell.source = cell.source.replace("CHUNK = 10_000_000", f"CHUNK = {n_rows}")
        notebook.cells.insert(0, new_code_cell(LENIENT))
        whole = measure(notebook, afterwards=PASSES)
        passes = notebook.cells[-1].outputs[-1].text.split()[-1]
        print(
            f"{n_rows:11,} rows: lesson {whole}; a pass holds {passes} MB", flush=True
        )
