"""Grade a folder or a zip of submissions, and write the sheet and the feedback pages.

python classroom/grade.py COURSE hw1 SUBMISSIONS
"""

import argparse
import csv
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import nbformat
from clean_copy import mended
from nbgrader.api import Gradebook
from nbgrader.utils import rmtree
from submissions import File, as_id, handed_in

MENDED, GRADED = "mended", "autograded"
PROBLEM = "problem.txt"


def nbgrader(course: Path, *words: str) -> str:
    """Run a command, and return its log if it failed."""
    where = f"--CourseDirectory.submitted_directory={MENDED}"
    command = [sys.executable, "-m", "nbgrader", *words, where]
    done = subprocess.run(command, cwd=course, capture_output=True)
    return done.stderr.decode(errors="replace") if done.returncode else ""


def by_student(course: Path, files: list[File]) -> dict[str, list[File]]:
    """Each student's notebooks, under the id that the grade book has for them."""
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        known = {as_id(student.id).casefold(): student.id for student in book.students}
    students = defaultdict(list)
    for file in files:
        if not file.is_notebook:
            file.problem = file.problem or "it is not a notebook"
        elif not file.student:
            file.problem = "its name does not say whose it is"
        else:
            student = known.setdefault(file.student.casefold(), file.student)
            students[student].append(file)
    return students


def discard(course: Path, student: str, homework: str, *stages: str) -> None:
    """Remove what an earlier grading made."""
    for stage in stages:
        if (stale := course / stage / student / homework).exists():
            rmtree(str(stale))


def grade(course: Path, homework: str, student: str, files: list[File]) -> bool:
    """Grade one student, or else give each of their files its problem."""
    name = f"{homework}.ipynb"
    released, attempts = nbformat.read(course / "release" / homework / name, 4), {}
    for file in (file for file in files if not file.problem):
        try:
            notebook = mended(file.content, released)
            attempts[tuple(cell.source for cell in notebook.cells)] = notebook
        except ValueError as error:
            file.problem = str(error)

    folder = course / MENDED / student / homework
    discard(course, student, homework, MENDED, "feedback")
    folder.mkdir(parents=True)
    problem = f"{student} handed in {len(attempts)} different versions, so keep one"
    if len(attempts) == 1:
        (notebook,) = attempts.values()
        nbformat.write(notebook, folder / name)
        who = homework, f"--CourseDirectory.student_id={student}", "--force"
        log = nbgrader(course, "autograde", *who)
        log = log or nbgrader(course, "generate_feedback", *who)
        if not log:
            return True
        (folder / "log.txt").write_text(log, "utf-8")
        problem = f"nbgrader stopped, see {MENDED}/{student}/{homework}/log.txt"
        if "DeadKernelError" in log:
            problem = "its code ended Python, or ran out of memory"
    for file in files:
        file.problem = file.problem or problem
    discard(course, student, homework, GRADED)
    reasons = "; ".join(f"{file.path}: {file.problem}" for file in files)
    (folder / PROBLEM).write_text(f"Not graded. {reasons}", "utf-8")
    return False


def write_sheet(course: Path) -> None:
    """nbgrader's sheet, with a reason in place of each mark that could not be given."""
    exported = course / MENDED / "exported.csv"
    if log := nbgrader(course, "export", f"--to={exported}"):
        sys.exit(log)
    with exported.open(newline="") as file:
        reader = csv.DictReader(file)
        rows = {(row["assignment"], row["student_id"]): row for row in reader}
        columns = [*(reader.fieldnames or ()), "problem"]
    exported.unlink()
    for path in (course / MENDED).glob(f"*/*/{PROBLEM}"):
        student, homework = path.parts[-3:-1]
        if (course / GRADED / student / homework).exists():
            continue  # nbgrader's own command has given a mark since.
        row = {"assignment": homework, "student_id": student}
        row |= {"score": "", "raw_score": "", "problem": path.read_text("utf-8")}
        rows.setdefault((homework, student), {}).update(row)
    with (course / "grades.csv").open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        for _, row in sorted(rows.items()):
            writer.writerow({column: as_text(cell) for column, cell in row.items()})


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path, help="a folder made by new_course.py")
    parser.add_argument("homework", help="such as hw1")
    parser.add_argument("submissions", type=Path, help="a folder, a zip or a notebook")
    given = parser.parse_args()
    course, homework = given.course.resolve(), given.homework.lower()
    source = given.submissions.resolve()
    if not (course / "source" / homework).is_dir():
        parser.error(f"{given.course} is not a course folder with a {homework}.")
    if not (course / "release" / homework).is_dir():
        parser.error(f"First run `nbgrader generate_assignment {homework}` there.")
    if not source.exists():
        parser.error(f"There is no {given.submissions}.")
    if course.is_relative_to(source) or source.is_relative_to(course / MENDED):
        parser.error("Keep the submissions in a folder of their own.")
    files = list(handed_in(source))
    if not files:
        parser.error(f"{given.submissions} holds no files.")

    (course / MENDED).mkdir(exist_ok=True)
    for student, own in sorted(by_student(course, files).items()):
        done = grade(course, homework, student, own)
        print(f"{student}: {'graded' if done else 'NOT graded'}", flush=True)
    if refused := [f"  {f.path}: {f.problem}" for f in files if f.problem]:
        print("\nThese files were not graded:", *refused, sep="\n")
    try:
        write_sheet(course)
    except PermissionError:
        sys.exit("Close grades.csv, and run this again. The marks are safe.")
    print(f"\nThe sheet is {given.course / 'grades.csv'}.")
    print(f"The feedback pages are in {given.course / 'feedback'}.")


if __name__ == "__main__":
    main()
