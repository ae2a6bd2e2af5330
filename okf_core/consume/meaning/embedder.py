"""Text to vectors of length 1, with an ONNX model."""

import re

import numpy
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from okf_core.consume.index.words import prose
from okf_core.consume.meaning.model_files import ModelFiles
from okf_core.model.errors import OkfError

Vector = NDArray[numpy.float32]

_MOST_TOKENS = 256  # About one passage, and what the default model was trained on.
_MOST_CHARACTERS = 4000  # More never fit those tokens.
_SIGNS = re.compile(r"[\s|*#>\\]+|-{3,}")  # Of Markdown. They would use up tokens.


class Embedder:
    """Safe across threads."""

    def __init__(self, files: ModelFiles) -> None:
        onnxruntime.disable_telemetry_events()
        # One text at a time on one thread, so that no vector depends on others or on the cores.
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            self._tokenizer = Tokenizer.from_file(str(files.tokenizer)).compile()
            self._session = onnxruntime.InferenceSession(
                str(files.network), options, providers=["CPUExecutionProvider"]
            )
            self._pools_first_token = files.pools_first_token
            self.dimensions = len(self.embed("a trial"))
        except Exception as error:  # Neither library has a narrower class for a bad file.
            message = f"{files.tokenizer.parent} holds no usable embedding model: {error}"
            raise OkfError("bad-model", message) from None

    def embed(self, markdown: str) -> Vector:
        text = _SIGNS.sub(" ", prose(markdown[:_MOST_CHARACTERS]))
        encoded = self._tokenizer.encode(text, padding=None, truncation=Truncation(_MOST_TOKENS))
        ids = numpy.array([list(encoded.ids) or [0]], dtype=numpy.int64)
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        inputs = {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()}
        tokens = numpy.atleast_2d(self._session.run(None, inputs)[0][0])
        vector = tokens[0] if self._pools_first_token else tokens.mean(axis=0)
        return numpy.asarray(vector / (numpy.linalg.norm(vector) or 1), dtype=numpy.float32)
