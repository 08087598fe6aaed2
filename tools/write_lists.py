"""Write the lists of lessons from the manifest. Building any lesson does this first."""

import re
from pathlib import Path

from imbalance_lab.course.manifest import LESSONS, Lesson

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"
FIRST_LESSON = ROOT / "lessons" / "scripts" / f"{LESSONS[0].name}.py"
NOTES = ROOT / "classroom" / "lesson-notes.md"


def _row(lesson: Lesson, folder: str, about: str) -> str:
    star = "★ " if "short" in lesson.paths else ""
    link = f"[{lesson.number} {lesson.title}]({folder}{lesson.name}.ipynb)"
    return f"| {star}| {link} | {about} |"


def _with_rows(text: str, rows: list[str]) -> str:
    """Replace the rows of the table whose second heading is "Lesson"."""
    table = re.search(r"(?m)^(?:# )?\| \| Lesson \|.*\n.*\n((?:(?:# )?\|.*\n)+)", text)
    if not table:
        raise ValueError("The table of lessons has lost its heading, '| | Lesson |'.")
    return text[: table.start(1)] + "\n".join(rows) + "\n" + text[table.end(1) :]


def _with_notes(text: str) -> str:
    """Replace all that follows the page's introduction."""
    sections = [text.partition("\n## ")[0]]
    for lesson in LESSONS:
        notes = "".join(f"- **{name}:** {n}\n" for name, n in lesson.notes.items())
        sections.append(f"## {lesson.number} {lesson.title}\n\n{notes}")
    return "\n".join(sections)


def outdated() -> dict[Path, str]:
    """Each file whose list differs from the manifest, and the text that it needs."""
    now = {file: file.read_text("utf-8") for file in (README, FIRST_LESSON, NOTES)}
    contents = [_row(lesson, "lessons/", lesson.teaches) for lesson in LESSONS]
    course_map = ["# " + _row(lesson, "", lesson.question) for lesson in LESSONS[1:]]
    wanted = {
        README: _with_rows(now[README], contents),
        FIRST_LESSON: _with_rows(now[FIRST_LESSON], course_map),
        NOTES: _with_notes(now[NOTES]),
    }
    return {file: text for file, text in wanted.items() if text != now[file]}


def write_lists() -> list[Path]:
    """Bring the lists up to date, and give the files that have changed."""
    changed = outdated()
    for file, text in changed.items():
        file.write_text(text, "utf-8", newline="\n")
    return list(changed)
