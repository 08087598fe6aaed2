"""Judge what was typed into a page's editor. It runs in the browser, with NumPy."""

import io
import json
import re
import traceback
from contextlib import redirect_stdout
from html import escape
from importlib import import_module
from typing import Any

import numpy as np

from imbalance_lab.notes import note_html
from imbalance_lab.practice.helping import TONES

FILE, LONGEST = "your answer", 2000
ALONE = (
    "This editor has only Python and NumPy. It knows no other library, and none of the "
    "names in the lesson's code. Copy in any function that you need."
)


def check(code: str, checks: str) -> str:
    """The reply, as HTML. ``checks`` is JSON: the name that answers each exercise."""
    names: dict[str, Any] = {"np": np}
    with redirect_stdout(printed := io.StringIO()):
        try:
            exec(compile(code, FILE, "exec"), names)
        except (Exception, SystemExit) as error:
            replies = [note_html("bad", _stopped(error))]
        else:
            replies = [_reply(id, n, names) for id, n in json.loads(checks).items()]
    if re.search("NameError|ModuleNotFoundError", "".join(replies)):
        replies.append(note_html("info", ALONE))
    text = escape(printed.getvalue()[:LONGEST])
    return f'<pre class="wide" tabindex="0">{text}</pre>' * bool(text) + "".join(
        replies
    )


def _reply(id: str, name: str, names: dict[str, Any]) -> str:
    if name not in names:
        return note_html("bad", f"Exercise {id}: your answer must be called `{name}`.")
    content = import_module(f"imbalance_lab.practice.content.lesson{id[:2]}")
    (exercise,) = (each for each in content.EXERCISES if each.id == id)
    feedback = exercise.grade(names[name])
    return note_html(TONES[feedback.status], f"Exercise {id}: {feedback.message}")


def _stopped(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == FILE]
    line = lines[-1] if lines else getattr(error, "lineno", 1)
    what = error.msg if isinstance(error, SyntaxError) else error
    return f"Your code stopped in line {line}, with `{type(error).__name__}: {what}`."
