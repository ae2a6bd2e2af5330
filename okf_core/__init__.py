"""Cut documents into Open Knowledge Format bundles. All that is not in `__all__` is internal."""

TYPE_CHECKING = False  # Importing typing for this would slow every command down.
if TYPE_CHECKING:
    from okf_core.model.errors import OkfError, Rejected
    from okf_core.workspace.api import Bundle, Project

__all__ = ["Bundle", "OkfError", "Project", "Rejected", "__version__"]
__version__ = "0.1.0"

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The engine is imported on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from okf_core.workspace import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
