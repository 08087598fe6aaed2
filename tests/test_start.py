"""start.py, with the commands that it runs replaced by a recorder."""

import shutil

import pytest

import start
from start import too_deep


@pytest.fixture
def commands(tmp_path, monkeypatch):
    for name in ("requirements.lock", "pyproject.toml"):
        shutil.copy(start.ROOT / name, tmp_path)
    for name in ("VENV", "PYTHON", "STAMP", "ROOT"):
        moved = tmp_path / getattr(start, name).relative_to(start.ROOT)
        monkeypatch.setattr(start, name, moved)
    seen = []

    def call(command, cwd):
        seen.append(command[2])
        start.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        start.PYTHON.touch()
        return 0

    monkeypatch.setattr(start.subprocess, "call", call)
    # On Windows, the tests' own temporary folder may be too deep.
    monkeypatch.setattr(start, "too_deep", lambda: False)
    return seen


def test_it_installs_once_and_again_when_the_lock_changes(commands, capsys):
    start.install()
    start.install()
    assert commands == ["venv", "pip", "pip"]
    assert "[2/3] Installing the libraries" in capsys.readouterr().out
    (start.ROOT / "requirements.lock").write_text("changed")
    start.install()
    assert commands == ["venv", "pip", "pip", "pip", "pip"]


def interrupt(*_, **__):
    raise KeyboardInterrupt


@pytest.mark.parametrize("failure", [interrupt, lambda *_, **__: 1])
def test_an_unfinished_install_is_made_afresh(commands, monkeypatch, failure):
    start.install()
    (start.ROOT / "requirements.lock").write_text("changed")
    with monkeypatch.context() as patch:
        patch.setattr(start.subprocess, "call", failure)
        with pytest.raises(SystemExit, match="the same command again"):
            start.main([])
    start.install()
    assert commands == ["venv", "pip", "pip"] * 2


@pytest.mark.parametrize("depth", [start.DEEPEST, start.DEEPEST + 1])
def test_a_folder_too_deep_for_windows_is_named(commands, monkeypatch, depth):
    touch, unlink, probes = start.Path.touch, start.Path.unlink, []

    def as_on_windows(path):
        if path.parent != start.ROOT:
            touch(path)
        elif depth + 1 + len(path.name) >= 260:
            raise FileNotFoundError
        else:
            probes.append(path)

    def remove(path, **how):
        probes.remove(path) if path in probes else unlink(path, **how)

    monkeypatch.setattr(start, "too_deep", too_deep)
    monkeypatch.setattr(start.Path, "touch", as_on_windows)
    monkeypatch.setattr(start.Path, "unlink", remove)
    if depth > start.DEEPEST:
        with pytest.raises(SystemExit, match="Move the folder to a shorter path"):
            start.install()
    else:
        start.install()
    assert len(commands) == 3 * (depth == start.DEEPEST)
    assert probes == []
