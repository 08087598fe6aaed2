"""The imbalance-lab command: copy the lessons to a folder and open JupyterLab there."""

import argparse
import os
import sys
from pathlib import Path
from urllib.parse import quote

from imbalance_lab import checkup, copies


def find_lesson(name: str) -> Path | str:
    if name == "all":
        return name
    for lesson in copies.lessons():
        if name.zfill(2) in (lesson.name[:2], lesson.stem, lesson.name):
            return lesson
    numbers = ", ".join(lesson.name[:2] for lesson in copies.lessons())
    raise argparse.ArgumentTypeError(f"no lesson {name!r}; choose from {numbers}, all")


def usual_folder() -> Path:
    """The course folder that the command is run in, or else my-lessons."""
    lessons = copies.lessons()
    for folder in (Path.cwd(), *Path.cwd().parents):
        has_most = 2 * sum((folder / n.name).exists() for n in lessons) > len(lessons)
        if has_most and not (folder / "scripts").is_dir():  # Not the originals.
            return folder
    return Path("my-lessons")


def parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and those left for JupyterLab."""
    from jupyter_server.serverapp import aliases as server_aliases
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    parser = argparse.ArgumentParser(
        prog="imbalance-lab",
        description="Copy the lessons to FOLDER and open JupyterLab there. Files that "
        "are already in FOLDER are never overwritten.",
        epilog="Other options go to JupyterLab, such as --no-browser or --port 9000.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=lambda name: Path(os.path.expanduser(name)),
        default=usual_folder(),
        metavar="FOLDER",
        help="where you work (default: my-lessons)",
    )
    parser.add_argument("--no-launch", action="store_true", help="only copy")
    parser.add_argument(
        "--check", action="store_true", help="test the set-up, then stop"
    )
    parser.add_argument(
        "--fresh",
        type=find_lesson,
        metavar="LESSON",
        help="add a clean copy of a lesson, such as 02, beside your own; or, with all, "
        "of every lesson that has a new edition",
    )
    # Join JupyterLab's "--port 9000" into one word, or 9000 would be the folder.
    alone = {"help", "no-launch", *LabApp.flags, *server_flags}
    words: list[str] = []
    for word in argv:
        last = words[-1] if words else ""
        wants_value = (
            last.startswith("--") and "=" not in last and last[2:] not in alone
        )
        if wants_value and not word.startswith("-"):
            words[-1] = f"{last}={word}"
        else:
            words.append(word)
    options, rest = parser.parse_known_args(words)
    if stray := [word for word in rest if not word.startswith("-")]:
        parser.error(f"one folder only, but there is also {stray[0]!r}; use quotes")
    known = {*alone, *LabApp.aliases, *server_aliases, "y"}
    for name in (word.lstrip("-").partition("=")[0] for word in rest):
        if name not in known and "." not in name:  # A dot marks a Jupyter setting.
            parser.error(f"neither we nor JupyterLab have an option --{name}")
    return options, rest


def jupyter_arguments(folder: Path, notebook: str, extra: list[str]) -> list[str]:
    """Our settings for JupyterLab, less any that the user gives under any name."""
    defaults = {
        ("ServerApp.root_dir", "notebook-dir"): str(folder.resolve()),
        ("ServerApp.ip", "ip"): "127.0.0.1",
        ("ServerApp.allow_root", "allow-root"): "True",
        ("LabApp.default_url", "ServerApp.default_url"): f"/lab/tree/{notebook}",
    }
    given = {word.lstrip("-").partition("=")[0] for word in extra}
    ours = [f"--{n[0]}={value}" for n, value in defaults.items() if given.isdisjoint(n)]
    return ours + extra


def prepare(folder: Path, fresh: Path | str | None) -> Path:
    """Copy what is missing or asked for, and say so. Gives the notebook to open."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [s for s in copies.material() if not os.path.lexists(folder / s.name)]
    outdated = [
        source
        for source in copies.material()
        if source not in missing and not copies.current_copy(source, folder)
    ]
    asked = [fresh] if isinstance(fresh, Path) else outdated if fresh else []
    sources = list(dict.fromkeys(asked + missing))
    last = copies.last_worked_on(folder)
    added = dict(zip(sources, copies.add(sources, folder), strict=True))
    print(f"Your lessons are in {folder.resolve()} ({len(missing)} newly copied).")

    fresh_lessons = [added[source] for source in asked if source.suffix == ".ipynb"]
    waiting = (s for s in outdated if s.suffix == ".ipynb" and s not in asked)
    renewed = [source.stem.partition("_")[0] for source in waiting]
    if fresh:
        names = ", ".join(added[source].name for source in asked)
        print(f"Added: {names}." if names else "You have the newest edition of each.")
    if renewed:
        print(
            f"These lessons have a new edition: {', '.join(renewed)}.\nTo add them "
            "beside your own copies, run this command again with --fresh all."
        )
    same_lesson = [p for p in fresh_lessons if last and p.name[:2] == last.name[:2]]
    start = copies.current_copy(copies.lessons()[0], folder) or copies.lessons()[0]
    return [*same_lesson, *fresh_lessons, last or start][0]


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    if "--check" in argv:  # Before parsing, which needs a working JupyterLab.
        sys.exit(0 if checkup.run() else 1)
    options, extra = parse(argv)
    try:
        first = prepare(options.folder, options.fresh)
    except OSError as error:
        sys.exit(
            f"Cannot copy the lessons to {options.folder}: {error.strerror}. Name a "
            "folder that you can write to, as in: imbalance-lab another-folder"
        )
    sys.stdout.flush()
    if not options.no_launch:
        from jupyterlab.labapp import LabApp

        # Our server settings, no news pop-up, and pages that open rendered.
        paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(copies.PACKAGE / "jupyter")]
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
        sys.argv[1:] = jupyter_arguments(options.folder, quote(first.name), extra)
        LabApp.launch_instance()


if __name__ == "__main__":
    main()
