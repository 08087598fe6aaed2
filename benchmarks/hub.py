"""Ten learners run one lesson at once, on classroom/jupyterhub_config.py.

It needs jupyterhub and configurable-http-proxy. Two settings are replaced, so that
no Unix accounts are needed: the login, and the spawner that changes user.
"""

import json
import secrets
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil
import requests
import websocket
from jupyter_client.jsonutil import json_default
from jupyter_client.session import Session

CONFIG = Path(__file__).resolve().parents[1] / "classroom/jupyterhub_config.py"
URL, LESSON, N_LEARNERS = "127.0.0.1:8000", "06_weights_and_costs.ipynb", 10
TRIAL = """
load_subconfig({config!r})
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {home!r} + "/{{username}}"
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
c.JupyterHub.services = [dict(name="trial", api_token={token!r})]
c.JupyterHub.load_roles = [dict(
    name="trial", services=["trial"],
    scopes=["admin:users", "admin:servers", "access:servers"],
)]
"""
TOKEN = secrets.token_hex()
HEADERS = {"Authorization": f"token {TOKEN}"}


def call(method: str, path: str) -> requests.Response:
    response = requests.request(method, f"http://{URL}/{path}", headers=HEADERS)
    response.raise_for_status()
    return response


def log_in(name: str) -> None:
    call("POST", f"hub/api/users/{name}")
    call("POST", f"hub/api/users/{name}/server")
    while not call("GET", f"hub/api/users/{name}").json()["servers"][""]["ready"]:
        time.sleep(1)


def run_lesson(name: str) -> None:
    notebook = call("GET", f"user/{name}/api/contents/my-lessons/{LESSON}").json()
    kernel = call("POST", f"user/{name}/api/kernels").json()["id"]
    channel = websocket.create_connection(
        f"ws://{URL}/user/{name}/api/kernels/{kernel}/channels", header=HEADERS
    )
    for cell in notebook["content"]["cells"]:
        if cell["cell_type"] == "code":
            message = Session().msg(
                "execute_request", {"code": cell["source"], "silent": False}
            )
            channel.send(
                json.dumps(message | {"channel": "shell"}, default=json_default)
            )
            reply: dict[str, Any] = {}
            while reply.get("msg_type") != "execute_reply":
                frame = channel.recv()  # A widget's picture comes as bytes.
                reply = json.loads(frame) if isinstance(frame, str) else {}
            if reply["content"]["status"] != "ok":
                raise RuntimeError(reply["content"])
    channel.close()


def megabytes(hub: psutil.Process) -> float:
    """Memory that processes share is counted once."""
    family = [hub, *hub.children(recursive=True)]
    return sum(process.memory_full_info().pss for process in family) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        config, log = Path(home, "trial.py"), Path(home, "hub.log")
        config.write_text(TRIAL.format(config=str(CONFIG), home=home, token=TOKEN))
        command = [sys.executable, "-m", "jupyterhub", "-f", str(config)]
        with log.open("w") as out:
            hub = psutil.Popen(command, cwd=home, stdout=out, stderr=subprocess.STDOUT)
        try:
            while "JupyterHub is now running" not in log.read_text():
                if hub.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.5)
            alone = megabytes(hub)
            print(f"the hub alone: {alone:.0f} MB")
            with ThreadPoolExecutor(N_LEARNERS) as pool:
                for step in (log_in, run_lesson):
                    start = time.monotonic()
                    list(pool.map(step, [f"learner{n}" for n in range(N_LEARNERS)]))
                    each = (megabytes(hub) - alone) / N_LEARNERS
                    print(
                        f"{step.__name__}: {time.monotonic() - start:.0f} s, then "
                        f"{each:.0f} MB for each learner"
                    )
        finally:
            hub.terminate()
            hub.wait()
