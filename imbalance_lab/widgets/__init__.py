"""Controls around plots. Every widget has ``controls``, ``png`` and ``numbers``.

The widgets are in ``explorers/`` and ``form/``. They are listed in ``__init__.pyi``,
and load on first use. The files beside this one are the machinery that they share.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
