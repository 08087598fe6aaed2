"""Runs first in each kernel of the lesson build and the tests, as PYTHONSTARTUP.

A false claim, a warning that a learner would see, or a download stops the cell.
Files that a lesson saves go to a folder that is removed afterwards.
"""


def _be_strict() -> None:
    import atexit
    import os
    import shutil
    import sys
    import tempfile
    import warnings
    from typing import Any

    def refuse_warning(message: Any, category: Any, *_: Any, **__: Any) -> None:
        raise AssertionError(f"A learner would see {category.__name__}: {message}")

    def refuse_download(event: str, args: Any) -> None:
        if event == "urllib.Request" or (
            event == "socket.getaddrinfo"
            and args[0] not in (None, "localhost", "127.0.0.1", "::1")
        ):
            raise AssertionError(f"Lessons must work offline; this asks for {args[0]}")

    os.chdir(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, os.getcwd(), ignore_errors=True)
    os.environ["IMBALANCE_LAB_STRICT"] = "1"
    warnings.showwarning = refuse_warning
    sys.addaudithook(refuse_download)


_be_strict()
del _be_strict
