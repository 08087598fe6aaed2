"""Data, scoring, plots, widgets and exercises for the Imbalance Lab course.

There are three things in it. ``own_data`` is the tool behind `compare` and `evaluate`.
``course`` holds each lesson's exercises. The other folders are the helper that lessons
call. docs/architecture.md has the map.

The public names are listed in ``__init__.pyi`` and load on first use.
"""

import lazy_loader

from imbalance_lab.versions import refuse_old

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name in __all__:  # Not on import, since `--check` must run with old libraries.
        refuse_old()
    return _load(name)
