# A JupyterHub for a class. rooms.md says how to install and start it.
import sys
from pathlib import Path

from imbalance_lab.copies import PACKAGE

c = get_config()
programs = Path(sys.executable).parent

# Only this machine can reach the hub. Put an HTTPS proxy in front for the class.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
# Each learner logs in with a Unix account in this group, and works as that account.
c.PAMAuthenticator.allowed_groups = {"learners"}

# Copy any lessons that the learner lacks, then start their server.
c.Spawner.cmd = [
    "sh",
    "-c",
    '"$0/imbalance-lab" --no-launch && exec "$0/jupyterhub-singleuser" "$@"',
    str(programs),
]
c.Spawner.default_url = "/lab/tree/my-lessons/00_start_here.ipynb"
c.Spawner.http_timeout = 180  # A whole class logs in during the same minute.
c.Spawner.environment = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "JUPYTER_CONFIG_PATH": str(PACKAGE / "jupyter"),  # The course's server settings.
}
# Free the memory of a lesson that has been closed for half an hour.
c.Spawner.args = ["--MappingKernelManager.cull_idle_timeout=1800"]
