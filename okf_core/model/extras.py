"""The optional parts of the product, and the error that says how to install one."""

from importlib.util import find_spec
from typing import Literal

from okf_core.model.errors import OkfError

Extra = Literal["mcp", "semantic"]

# What each extra of pyproject.toml lets us import.
_MODULES: dict[Extra, tuple[str, ...]] = {
    "mcp": ("mcp",),
    "semantic": ("huggingface_hub", "numpy", "onnxruntime", "tokenizers"),
}


def require_extra(extra: Extra, feature: str) -> None:
    """Raise an error that says what to install, unless the extra is there. Nothing is imported."""
    if not all(find_spec(module) for module in _MODULES[extra]):
        message = f'{feature} needs an extra that is not installed: pip install "okf-lsp[{extra}]"'
        raise OkfError("missing-extra", message)
