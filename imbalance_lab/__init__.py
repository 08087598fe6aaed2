"""Data, scoring, plots, widgets and exercises for the Imbalance Lab course.

The public names are listed in ``__init__.pyi`` and load on first use.
"""

import lazy_loader

from imbalance_lab.versions import refuse_old

refuse_old()
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
