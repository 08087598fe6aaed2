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


def as_folder(name: str) -> Path:
    """Only a ~ on its own means home. Windows would take ~lessons for a user's."""
    folder = Path(name)
    return folder.expanduser() if folder.parts[:1] == ("~",) else folder


def usual_folder() -> Path:
    """The course folder that the command is run in, or else my-lessons."""
    lessons = copies.lessons()
    for folder in (Path.cwd(), *Path.cwd().parents):
        n_found = sum((folder / lesson.name).exists() for lesson in lessons)
        are_the_originals = (folder / "scripts").is_dir()
        if n_found > len(lessons) / 2 and not are_the_originals:
            return folder
    return Path("my-lessons")


def make_parser() -> argparse.ArgumentParser:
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
        type=as_folder,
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
    return parser


def join_values(argv: list[str], flags: set[str]) -> list[str]:
    """Make "--port 9000" one word, or 9000 would be the folder. Flags take no value."""
    words: list[str] = []
    for word in argv:
        last = words[-1] if words else ""
        is_bare_option = last.startswith("--") and "=" not in last
        if is_bare_option and last[2:] not in flags and not word.startswith("-"):
            words[-1] = f"{last}={word}"
        else:
            words.append(word)
    return words


def option_name(word: str) -> str:
    """The name in a word such as --port=9000."""
    return word.lstrip("-").partition("=")[0]


def parse(argv: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and those left for JupyterLab."""
    from jupyter_server.serverapp import aliases as server_aliases
    from jupyter_server.serverapp import flags as server_flags
    from jupyterlab.labapp import LabApp

    parser = make_parser()
    flags = {"help", "no-launch", *LabApp.flags, *server_flags}
    options, rest = parser.parse_known_args(join_values(argv, flags))
    if stray := [word for word in rest if not word.startswith("-")]:
        parser.error(f"one folder only, but there is also {stray[0]!r}; use quotes")
    known = {*flags, *LabApp.aliases, *server_aliases, "y"}
    for name in map(option_name, rest):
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
    given = set(map(option_name, extra))
    ours = [
        f"--{names[0]}={value}"
        for names, value in defaults.items()
        if given.isdisjoint(names)
    ]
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
    asked = []
    if isinstance(fresh, Path):
        asked = [fresh]
    elif fresh == "all":
        asked = outdated

    last = copies.last_worked_on(folder)
    sources = list(dict.fromkeys(asked + missing))
    added = dict(zip(sources, copies.add(sources, folder), strict=True))
    fresh_copies = [added[source] for source in asked]
    print(f"Your lessons are in {folder.resolve()} ({len(missing)} newly copied).")
    if fresh:
        names = ", ".join(copy.name for copy in fresh_copies)
        print(f"Added: {names}." if names else "You have the newest edition of each.")
    announce_editions([source for source in outdated if source not in asked])
    return notebook_to_open(folder, fresh_copies, last)


def announce_editions(outdated: list[Path]) -> None:
    notebooks = [source for source in outdated if source.suffix == ".ipynb"]
    if notebooks:
        numbers = ", ".join(source.stem.partition("_")[0] for source in notebooks)
        print(
            f"These lessons have a new edition: {numbers}.\nTo add them "
            "beside your own copies, run this command again with --fresh all."
        )


def notebook_to_open(folder: Path, fresh: list[Path], last: Path | None) -> Path:
    """A fresh copy, if possible of the last lesson; else the last; else the first."""
    fresh = [copy for copy in fresh if copy.suffix == ".ipynb"]
    for copy in fresh:
        if last and copy.name[:2] == last.name[:2]:
            return copy
    if fresh:
        return fresh[0]
    first = copies.lessons()[0]
    return last or copies.current_copy(first, folder) or first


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
