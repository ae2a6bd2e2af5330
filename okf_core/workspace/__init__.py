"""The one door to the engine: all that the command line and the server may use, besides `model`.

`__init__.pyi` lists the names. Each is imported when it is first used, so that a command loads
only what it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
