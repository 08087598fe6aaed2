"""Make an nbgrader course folder that holds the four assignments, with solutions.

python classroom/new_course.py FOLDER
"""

import argparse
import shutil
from pathlib import Path

import jupytext
import nbformat

HERE = Path(__file__).resolve().parent
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def assignment(script: Path) -> nbformat.NotebookNode:
    """A cell marked answer="name" is the student's. One with points=N grades it."""
    notebook = jupytext.reads(script.read_text(encoding="utf-8"), fmt="py:percent")
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    for n, cell in enumerate(notebook.cells):
        given = cell.metadata
        is_answer, is_test = "answer" in given, "points" in given
        cell.metadata = {
            "nbgrader": {
                "schema_version": 3,
                "grade_id": given.get("answer") or given.get("test") or f"text-{n}",
                "solution": is_answer,
                "grade": is_test,
                "locked": not is_answer,
                "task": False,
                **({"points": given["points"]} if is_test else {}),
            }
        }
    return notebook


def create(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "nbgrader_config.py", folder)
    for script in sorted((HERE / "homework").glob("hw*.py")):
        name = script.stem.partition("_")[0]
        (folder / "downloaded" / name / "archive").mkdir(parents=True)
        (folder / "source" / name).mkdir(parents=True)
        nbformat.write(assignment(script), folder / "source" / name / f"{name}.ipynb")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        parser.error(
            f"{folder} is in use. Name a new folder, so that nothing is overwritten."
        )
    create(folder)
    print(f"Now go to {folder}, and run: nbgrader generate_assignment hw1")


if __name__ == "__main__":
    main()
