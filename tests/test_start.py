"""start.py, with the commands that it runs replaced by a recorder."""

import shutil

import pytest

import start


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
