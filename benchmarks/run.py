"""Measure the course's speed. docs/performance.md explains each figure.

python benchmarks/run.py             all but hub, promises, reviews and desk
python benchmarks/run.py interval    one part
"""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

# Lessons go first, because a kernel inherits the peak memory of this process.
PARTS = ["lessons", "scale", "slider", "browser", "widgets", "interval"]
PARTS += ["reading", "compare", "evaluate"]
ON_REQUEST = ["hub", "promises", "reviews", "desk"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS + ON_REQUEST))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - {*PARTS, *ON_REQUEST}:
        parser.error(f"no part called {unknown.pop()}")
    # One thread, as on Binder. Idle threads spin, which would count as CPU time.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    print(platform.platform(), "Python", platform.python_version())
    for part in parts:
        print(f"\n## {part}", flush=True)
        importlib.import_module(f"benchmarks.{part}").main()


if __name__ == "__main__":
    main()
