"""Regenerate lesson 14's stored results. Build the lesson again afterwards.

python tools/run_contest.py
"""

import pandas as pd

from imbalance_lab.study.stored import FILE, TABLES, run_table


def main() -> None:
    results = pd.concat(run_table(name, n_jobs=-1) for name in TABLES)
    results.round(5).to_csv(FILE, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
