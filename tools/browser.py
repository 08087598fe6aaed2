"""Drive real JupyterLab in headless Chromium, for the browser tests and benchmarks."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tools.build_lessons import METADATA

QUIET = ["--disable-background-networking", "--disable-component-update"]
QUIET += ["--disable-sync", "--disable-quic", "--no-first-run"]
SETTINGS = {
    # Keep every cell in the page, so that a test can find those out of view.
    "notebook-extension/tracker": {"windowingMode": "none"},
}


@contextmanager
def server(home: Path) -> Iterator[dict[str, Any]]:
    """Run imbalance-lab with its own settings. Gives the server's url and token."""
    for name, values in SETTINGS.items():
        file = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_RUNTIME_DIR": "runtime"}
    env = os.environ | {name: str(home / part) for name, part in folders.items()}
    env.pop("PYTHONSTARTUP", None)  # Learners do not get the strict kernel.
    command = [sys.executable, "-m", "imbalance_lab.cli", "--no-browser"]
    command += ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log = home / "server.log"
    with log.open("w") as out:
        process = subprocess.Popen(command, cwd=home, env=env, stdout=out, stderr=out)
    try:
        # The server writes its address to a file when it is ready, and then a page.
        while not any((home / "runtime").glob("jpserver-*-open.html")):
            if process.poll() is not None:
                raise RuntimeError(log.read_text())
            time.sleep(0.2)
        yield json.loads(next((home / "runtime").glob("jpserver-*.json")).read_text())
    finally:
        process.terminate()
        process.wait()


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """Serve a folder on loopback, and give its address."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(Quiet, directory=folder)
    ) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}/"
        http.shutdown()


@contextmanager
def chromium(width: int = 1366, height: int = 900, density: int = 1) -> Iterator[Page]:
    """A page in the browser named by CHROMIUM, or else the one on the PATH."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if path is None:
        raise RuntimeError("Install Chromium, or set CHROMIUM to a Chrome's path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        size: Any = {"width": width, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=density)
        page.set_default_timeout(120_000)
        expect.set_options(timeout=120_000)
        yield page
        browser.close()


def open_notebook(page: Page, jupyter: dict[str, Any], name: str = "") -> Locator:
    """Open a notebook, or the server's first page, and wait for its kernel."""
    where = f"lab/tree/{name}?reset&" if name else "?"
    page.goto(f"{jupyter['url']}{where}token={jupyter['token']}")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext"
        "?.kernelDisplayStatus === 'idle'"
    )
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Notebook")


def run_cells(page: Page, jupyter: dict[str, Any], *sources: str) -> Locator:
    """Write a notebook of these cells, open it and run it."""
    path = Path(jupyter["root_dir"], f"{uuid.uuid4().hex}.ipynb")
    cells = [new_code_cell(source) for source in sources]
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
    notebook = open_notebook(page, jupyter, path.name)
    command(page, "notebook:run-all-cells")
    return notebook


def command(page: Page, name: str, **args: Any) -> None:
    """Do what a menu item does, and wait until it is done."""
    script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, args])
