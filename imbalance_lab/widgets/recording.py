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


def record(
    folder: Path, plan: dict[str, Any], opening: list[Any], draw: Callable[..., Frame]
) -> Path:
    pictures, index = folder / "frames", folder / "frames.json"
    if any(folder.glob("*")) and not index.exists():
        raise FileExistsError(f"{folder} holds other files. Record into a new folder.")
    pictures.mkdir(parents=True, exist_ok=True)
    index.touch()
    frames: dict[str, int] = {}  # each distinct frame, as JSON, and its number
    settings, known = {}, dict[tuple[bool, ...], dict[Any, int]]()
    counts = (range(len(control["options"])) for control in plan["controls"])
    for setting in itertools.product(*counts):
        # A control that is greyed out makes no difference, so it needs no new drawing.
        found = (seen.get(_in_use(setting, idle)) for idle, seen in known.items())
        if (number := next((n for n in found if n is not None), None)) is None:
            frame = draw(list(setting), 2, 2)
            if "error" in frame:
                raise RuntimeError(f"At {setting}: {frame['error']}")
            picture = decode(frame["picture"])
            name = hashlib.sha256(picture).hexdigest()[:16] + ".webp"
            (pictures / name).write_bytes(picture)
            entry = {key: frame[key] for key in ("summary", "scale", "idle")}
            text = json.dumps(entry | {"file": f"frames/{name}"})
            number, idle = frames.setdefault(text, len(frames)), tuple(frame["idle"])
            known.setdefault(idle, {})[_in_use(setting, idle)] = number
        settings[",".join(map(str, setting))] = number

    listed = [json.loads(text) for text in frames]
    for old in set(pictures.glob("*.webp")) - {folder / f["file"] for f in listed}:
        old.unlink()
    for name in FILES:
        shutil.copyfile(STATIC / name, folder / name)
    (folder / "backdrop.webp").write_bytes(decode(plan["backdrops"][-1]))
    whole = {"layout": plan | {"backdrops": []}, "opening": [round(n) for n in opening]}
    index.write_text(json.dumps(whole | {"frames": listed, "settings": settings}))
    return folder / "index.html"


def _in_use(setting: tuple[int, ...], idle: tuple[bool, ...]) -> tuple[int, ...]:
    return tuple(itertools.compress(setting, (not each for each in idle)))
