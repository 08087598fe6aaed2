"""The site's first page."""

import re
import tomllib
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import imbalance_lab as lab
from imbalance_lab.course.manifest import LESSONS, find_lesson
from publish import pages
from publish.front_widget import SmoteExplorer

HERE = Path(__file__).parent


def contest_wins() -> tuple[int, int, int]:
    """Lesson 14's comparisons, and clear wins on F1 at 0.5 and at own thresholds."""
    wins: dict[str, list[bool]] = {"f1_untuned": [], "f1": []}
    for hard in (False, True):
        folds = lab.stored_contest(hard=hard).query("remedy != 'detector'")
        for _, same in folds.groupby(["table", "model"]):
            for measure, found in wins.items():
                values = same.pivot(index="fold", columns="remedy", values=measure)
                plain = values.pop("plain")
                tests = (
                    lab.paired_test(values[r], plain, test_share=0.2) for r in values
                )
                found += [test.verdict() == "better" for test in tests]
    return len(wins["f1"]), sum(wins["f1_untuned"]), sum(wins["f1"])


def address(place: str) -> str:
    """The address of "07", or of "07 A heading in it"."""
    number, _, heading = place.partition(" ")
    anchor = re.sub(r"[^a-z0-9]+", "-", heading.lower()).strip("-")
    page = f"lessons/{find_lesson(number).name}.html"
    return f"{page}#{anchor}" if anchor else page


def write(site: Path, repo: str | None) -> None:
    explorer = SmoteExplorer()
    explorer.record(site / "widgets" / "first")
    code = (HERE / "first_lines.py").read_text("utf-8")
    page = pages.render(
        "front.html",
        sentence=explorer.summary,
        wins=contest_wins(),
        code=highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)),
        lessons=LESSONS,
        questions=tomllib.loads((HERE / "questions.toml").read_text("utf-8")),
        address=address,
        repo=repo,
    )
    (site / "index.html").write_text(page, "utf-8")
