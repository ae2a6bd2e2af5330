"""How many tokens a text has, by a model's tokenizer or by estimate, and how many it may have."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from okf_core.consume.export.estimate import estimate
from okf_core.model.errors import OkfError
from okf_core.model.extras import require_extra

FEWEST_TOKENS = 16  # Room for special tokens, a pair of marks, and any one character.


@dataclass(frozen=True)
class TokenLimit:
    most: int
    count: Callable[[str], int]

    def holds(self, text: str, share: float = 1) -> bool:
        return self.count(text) <= share * self.most


def token_limit(most: int, tokenizer: Path | None) -> TokenLimit:
    """Raises OkfError for a limit that is too small, or a file that is no tokenizer."""
    if type(most) is not int or most < FEWEST_TOKENS:
        message = f"The token limit must be a whole number from {FEWEST_TOKENS}, not {most!r}."
        raise OkfError("bad-option", message)
    return TokenLimit(most, _counter(tokenizer) if tokenizer else estimate)


def _counter(path: Path) -> Callable[[str], int]:
    """Counts with special tokens, and without the truncation or padding that the file asks for."""
    require_extra("semantic", "--tokenizer")
    from tokenizers import Tokenizer

    if not path.is_file():
        raise OkfError("not-found", f"There is no file {path}. Name a model's tokenizer.json.")
    try:
        tokenizer = Tokenizer.from_file(path).compile()
    except (OSError, ValueError) as error:
        raise OkfError("bad-tokenizer", f"{path} is no tokenizer.json: {error}") from None

    def count(text: str) -> int:
        try:
            return len(tokenizer.encode(text, padding=None, truncation=None))
        except ValueError as error:  # As from a vocabulary without a token for unknown words.
            raise OkfError("bad-tokenizer", f"{path} can't encode a text: {error}") from None

    return count
