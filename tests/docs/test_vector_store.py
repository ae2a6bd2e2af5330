"""The example of docs/vector-stores.md, and the estimate, with a real model."""

import base64
import random
import re

import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from okf_core import Bundle
from support.bundles import change
from support.commands import EXAMPLES, copy_examples, okf, write_files

PAGE = (EXAMPLES.parent / "docs" / "vector-stores.md").read_text("utf-8")


@pytest.fixture(scope="module")
def tokenizer_file():
    try:
        return hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json")
    except OSError as error:
        pytest.skip(f"the model can't be downloaded: {error}")


@pytest.mark.usefixtures("tokenizer_file")
def test_the_example_answers_and_then_embeds_only_what_changed(tmp_path, monkeypatch, capsys):
    (script,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    monkeypatch.chdir(copy_examples(tmp_path / "examples"))
    write_files(tmp_path / "examples", {"shop.md": "# Shop\n\nIt opens at nine.\n"})

    def run():
        okf("build", "--jobs", 1)
        exec(script, {})
        return capsys.readouterr().out

    assert re.match(r"Embedded (\d+) of \1 passages.\nCrazing in ", run())
    change(tmp_path / "examples" / "shop.md", "nine", "ten")
    assert re.match(r"Embedded 1 of \d+ passages.\nCrazing in ", run())


def test_a_real_tokenizer_stays_under_the_estimate(tmp_path, tokenizer_file):
    noise = random.Random(1).randbytes(600)
    texts = [noise.hex(), noise.hex(" "), base64.encodebytes(noise).decode(), PAGE]
    texts += ["Brennofentemperaturüberwachung ", "Печь остывает всю ночь. ", "가마가 식는다. "]
    files = {
        f"{n}.md": f"---\ntype: Note\n---\n{t * (1 + 900 // len(t))}" for n, t in enumerate(texts)
    }
    tokenizer = Tokenizer.from_file(tokenizer_file).compile()
    with Bundle(write_files(tmp_path, files)) as bundle:
        for passage in bundle.export(max_tokens=128):
            count = len(tokenizer.encode(passage["text"], padding=None, truncation=None))
            assert count <= passage["tokens"] <= 128
