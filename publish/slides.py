"""Build classroom/slides/*.md into decks that open from disk, with no network.

python start.py slides
"""

import argparse
import base64
import json
import re
import shutil
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import mistune

import imbalance_lab as lab
from imbalance_lab.notes import as_html
from imbalance_lab.widgets.player import STATIC
from publish import assets, lessons, pages, recordings

SOURCES = assets.ROOT / "classroom" / "slides"
REVEAL = ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js", "LICENSE"]
BORROWED = re.compile(r"(?m)^@(figure|table|widget|quiz) (\d\d) *(.*?) *$")


@dataclass
class Slide:
    """One slide. What it borrows from a lesson is looked up, so it cannot drift."""

    html: str
    notes: str
    kind: str = "text"
    lesson: str = ""


@dataclass
class Deck:
    name: str
    title: str
    slides: list[Slide] = field(default_factory=list)

    @property
    def widgets(self) -> list[str]:
        return sorted({slide.lesson for slide in self.slides if slide.kind == "widget"})


def _only(found: list[str], what: str) -> str:
    if len(found) != 1:
        raise ValueError(f"{what} matches {len(found)} outputs, and must match one.")
    return found[0]


def figure(lesson: str, words: str) -> str:
    """The picture whose alt text starts with these words, or whose cell has them."""
    found = []
    for cell, output in lessons.outputs(lesson):
        alt = lessons.alt_text(output)
        if alt and (alt.startswith(words) or words in cell.source):
            source = f"data:image/png;base64,{output.data['image/png']}"
            found.append(f'<img src="{source}" alt="{escape(alt)}">')
    return _only(found, f"@figure {lesson} {words}")


def table(lesson: str, words: str) -> str:
    """The table that holds these words."""
    found = []
    for _, output in lessons.outputs(lesson):
        html = output.get("data", {}).get("text/html", "")
        table = re.search(r"<table.*</table>", html, re.DOTALL)
        if table and words in table[0]:
            found.append(table[0])
    return _only(found, f"@table {lesson} {words}")


def poll(lesson: str, words: str) -> tuple[str, str]:
    """The quiz question that holds these words, and the notes on its options."""
    quiz = lab.quiz(lesson)
    texts = [question.text for question in quiz.questions]
    text = _only([each for each in texts if words in each], f"@quiz {lesson} {words}")
    n = texts.index(text)
    right, options, notes = quiz.questions[n].right, "", ""
    for letter, option in zip("ABCDE", quiz.options[n], strict=False):
        mark = ' class="fragment custom right"' if option == right else ""
        options += f"<li{mark}>{as_html(option[0])}</li>"
        verdict = "Right" if option == right else "Wrong"
        notes += f"<p>{letter}. {verdict}. {as_html(option[1])}</p>"
    return f'<h2>{as_html(text)}</h2><ol type="A">{options}</ol>', notes


def slide(source: str) -> Slide:
    shown, _, said = source.partition("\nNotes:")
    html = mistune.html(BORROWED.sub("", shown))
    made = Slide(html=str(html), notes=str(mistune.html(said.strip())))
    if borrowed := BORROWED.search(shown):
        made.kind, made.lesson, words = borrowed.groups()
        if made.kind == "quiz":
            question, answers = poll(made.lesson, words)
            made.html, made.notes = made.html + question, made.notes + answers
        elif made.kind == "widget":
            made.html += f'<div data-recording="{made.lesson}"></div>'
        elif made.kind == "figure":
            made.html += figure(made.lesson, words)
        else:
            made.html += table(made.lesson, words)
    elif shown.startswith("# "):
        made.kind = "title"
    return made


def read(source: Path) -> Deck:
    text = source.read_text("utf-8-sig")
    try:
        slides = [slide(part.strip()) for part in re.split(r"\n---+ *\n", text)]
    except ValueError as error:
        raise SystemExit(f"{source.name}: {error}") from None
    return Deck(source.stem, text.partition("\n")[0].removeprefix("# "), slides)


def _player() -> str:
    """The player as one address. A page on disk may not import a file beside it."""

    def address(code: str) -> str:
        return f"data:text/javascript;base64,{base64.b64encode(code.encode()).decode()}"

    player = (STATIC / "player.js").read_text("utf-8")
    recorded = (STATIC / "recorded.js").read_text("utf-8")
    return address(recorded.replace("./player.js", address(player)))


def build(to: Path, widgets: str | None = None) -> None:
    """``widgets`` is where the recordings are already, as seen from the decks."""
    decks = [read(source) for source in sorted(SOURCES.glob("*.md"))]
    folders = recordings.recordings([n for deck in decks for n in deck.widgets])
    shutil.rmtree(to / "parts", ignore_errors=True)
    assets.copy("reveal.js", REVEAL, to / "parts" / "reveal")
    for style in (STATIC / "player.css", pages.STATIC / "slides.css"):
        shutil.copyfile(style, to / "parts" / style.name)
    if widgets is None:
        for number, folder in folders.items():
            recordings.copy(folder, to / "parts" / number)
    shared = {"player": _player(), "widgets": widgets or "parts"}
    for deck in decks:
        indexes = ((folders[n] / "frames.json").read_bytes() for n in deck.widgets)
        frames = dict(zip(deck.widgets, map(json.loads, indexes), strict=True))
        page = pages.render("deck.html", deck=deck, frames=frames, **shared)
        (to / f"{deck.name}.html").write_text(page, "utf-8")
    (to / "index.html").write_text(pages.render("decks.html", decks=decks), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.parse_args()
    folder = assets.ROOT / "_slides"
    build(folder)
    print(
        f"Open {folder / 'index.html'}. The folder needs no network, and can be copied."
    )


if __name__ == "__main__":
    main()
