"""Find an embedding model's files, in a folder or on the Hugging Face hub."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from okf_core.model.errors import OkfError

_TOKENIZER = "tokenizer.json"
# The first is a quarter of the size and twice as fast, and its vectors hardly differ.
_NETWORKS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_POOLING = "1_Pooling/config.json"  # As sentence-transformers writes it. It may be missing.
_NOT_FOUND = 404


class ModelFiles(NamedTuple):
    tokenizer: Path
    network: Path
    pooling: Path | None

    @property
    def pools_first_token(self) -> bool:
        """Whether a text's vector is that of its first token, and not the mean of all."""
        settings = json.loads(self.pooling.read_bytes()) if self.pooling else {}
        return bool(settings.get("pooling_mode_cls_token"))


def model_files(model: str, announce: Callable[[str], None]) -> ModelFiles:
    """The network is used only if the model is neither a folder nor downloaded already."""
    folder = Path(model).expanduser()
    if folder.is_dir():
        files = _files(lambda name: folder / name if (folder / name).is_file() else None)
    elif folder.is_absolute() or model.startswith("."):
        raise OkfError("bad-model", f"There is no folder {model} with a model.")
    else:
        files = _from_hub(model, announce)
    if files is None:
        message = f"{model} is no model with a {_TOKENIZER} and one of {', '.join(_NETWORKS)}."
        raise OkfError("bad-model", message)
    return files


def _from_hub(model: str, announce: Callable[[str], None]) -> ModelFiles | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError

    def cached(name: str) -> Path | None:
        path = try_to_load_from_cache(model, name)
        return Path(path) if isinstance(path, str) else None

    def downloaded(name: str) -> Path | None:
        try:
            return Path(hf_hub_download(model, name))
        except EntryNotFoundError as error:
            # A mirror's plain 404 comes as the cause of the same error as a lost connection.
            answer = error if isinstance(error, HfHubHTTPError) else error.__cause__
            if isinstance(answer, HfHubHTTPError) and answer.response.status_code == _NOT_FOUND:
                return None
            raise

    try:
        if files := _files(cached):
            return files
    except ValueError:
        message = f"{model} is neither a folder nor the name of a model on Hugging Face."
        raise OkfError("bad-model", message) from None
    announce(f"Downloading the model {model} from huggingface.co. After that it works offline.")
    try:
        return _files(downloaded)
    except Exception as error:  # The hub's errors and its HTTP client's have no common base.
        cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
        raise OkfError(
            "bad-model",
            f"The model {model} could not be downloaded: {cause}. "
            "Check its name and the connection, or set `model` to a folder that holds it.",
        ) from None


def _files(find: Callable[[str], Path | None]) -> ModelFiles | None:
    """The network comes last, so that a download which has it is complete."""
    if (tokenizer := find(_TOKENIZER)) is None:
        return None
    pooling = find(_POOLING)
    network = next(filter(None, map(find, _NETWORKS)), None)
    return ModelFiles(tokenizer, network, pooling) if network else None
