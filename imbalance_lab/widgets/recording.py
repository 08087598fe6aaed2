"""Write every frame of a widget to a folder that a plain file server can play."""

import hashlib
import itertools
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from imbalance_lab.widgets.panels import decode
from imbalance_lab.widgets.player import STATIC, Frame

FILES = ("index.html", "player.css", "player.js", "recorded.js")
Setting = tuple[int, ...]  # each control's position
Idle = tuple[bool, ...]  # whether each control is greyed out


class Frames:
    """The distinct frames of a widget, and which of them each setting shows."""

    def __init__(self, folder: Path, draw: Callable[..., Frame]) -> None:
        self.folder, self.draw = folder, draw
        self.entries: list[dict[str, Any]] = []
        self._numbers: dict[str, int] = {}  # by the entry, as JSON
        # By which controls are greyed out, and then by the positions of the others.
        self._drawn: dict[Idle, dict[Setting, int]] = {}

    def number_of(self, setting: Setting) -> int:
        # A control that is greyed out makes no difference, so it needs no new drawing.
        for idle, numbers in self._drawn.items():
            if _in_use(setting, idle) in numbers:
                return numbers[_in_use(setting, idle)]
        entry = self._write(setting)
        number = self._numbers.setdefault(json.dumps(entry), len(self.entries))
        if number == len(self.entries):
            self.entries.append(entry)
        idle = tuple(entry["idle"])
        self._drawn.setdefault(idle, {})[_in_use(setting, idle)] = number
        return number

    def _write(self, setting: Setting) -> dict[str, Any]:
        frame = self.draw(list(setting), scale=2, effort=2)
        if "error" in frame:
            raise RuntimeError(f"At {setting}: {frame['error']}")
        picture = decode(frame["picture"])
        file = f"frames/{hashlib.sha256(picture).hexdigest()[:16]}.webp"
        (self.folder / file).write_bytes(picture)
        entry = {key: frame[key] for key in ("summary", "scale", "idle")}
        return entry | {"file": file}


def record(
    folder: Path, plan: dict[str, Any], opening: list[Any], draw: Callable[..., Frame]
) -> Path:
    pictures, index = folder / "frames", folder / "frames.json"
    if any(folder.glob("*")) and not index.exists():
        raise FileExistsError(f"{folder} holds other files. Record into a new folder.")
    pictures.mkdir(parents=True, exist_ok=True)
    index.touch()

    frames, settings = Frames(folder, draw), {}
    positions = [range(len(control["options"])) for control in plan["controls"]]
    for setting in itertools.product(*positions):
        settings[",".join(map(str, setting))] = frames.number_of(setting)

    needed = {folder / entry["file"] for entry in frames.entries}
    for old in set(pictures.glob("*.webp")) - needed:
        old.unlink()
    for name in FILES:
        shutil.copyfile(STATIC / name, folder / name)
    (folder / "backdrop.webp").write_bytes(decode(plan["backdrops"][-1]))
    contents = {
        "layout": plan | {"backdrops": []},
        "opening": [round(position) for position in opening],
        "frames": frames.entries,
        "settings": settings,
    }
    index.write_text(json.dumps(contents))
    return folder / "index.html"


def _in_use(setting: Setting, idle: Idle) -> Setting:
    return tuple(itertools.compress(setting, (not each for each in idle)))
