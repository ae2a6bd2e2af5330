"""`--semantic`, with the real default model. It is downloaded once."""

import os
import shutil
from pathlib import Path

import pytest

from okf_core.model.errors import OkfError
from okf_core.model.payload import QueryOptions
from okf_core.workspace import Asker, Workspace
from support.commands import okf, okf_json, write_files
from support.pdfs import heading, prose, write_pdf

SEMANTIC = QueryOptions(semantic=True)
FILES = {
    "a.md": "# Vehicles\n\nAutomobiles must be left behind the building.\n\n"
    "# Food\n\nLunch is served at noon in the canteen.\n",
    "b.md": "# Pay\n\nWages arrive on the last day of each month.\n",
}
QUESTION = "Where do I park my car?"


def embedded(asker):
    """How many passages have to be embedded now."""
    totals = [0]
    asker.prepare(SEMANTIC, lambda _, total, name: totals.append(total * ("Embed" in name)))
    return max(totals)


def test_an_answer_in_other_words_is_found_and_explained(project):
    asker = project(FILES)
    assert asker.consume(QUESTION)["excerpts"] == []
    payload = asker.consume(QUESTION, SEMANTIC, why="vehicles")
    assert payload["excerpts"][0]["title"] == "Vehicles"
    assert payload["withheld"]["no_lexical_match"] + len(payload["excerpts"]) == 3
    why = payload["why"]
    assert why["meaning"] == why["score"] > 0 and "meaning alone" in why["message"]


def test_meaning_keeps_to_the_chosen_sources(project):
    payload = project(FILES).consume(QUESTION, QueryOptions(semantic=True, source="b.md"))
    assert payload["withheld"] == {"other_source": 2, "no_lexical_match": 1}


def test_only_changed_passages_are_embedded_and_a_damaged_cache_is_made_again(project, tmp_path):
    assert embedded(project(FILES)) == 3
    asker = project({"b.md": "# Pay\n\nWages arrive weekly.\n"})
    assert (embedded(asker), embedded(asker)) == (1, 0)
    (store,) = Path(os.environ["OKF_CACHE_DIR"]).rglob("vectors.sqlite")
    store.write_bytes(b"not a database" * 100)
    assert (embedded(project({})), embedded(project({}))) == (3, 0)


def test_the_vectors_of_a_protected_pdf_stay_off_the_disk(tmp_path):
    write_pdf(tmp_path / "a.pdf", [[heading("Secrets"), *prose()]], encrypt="open")
    for _ in range(2):
        with (
            Workspace.open(tmp_path, ask_password=lambda _: "open") as workspace,
            Asker.of_project(workspace) as asker,
        ):
            assert embedded(asker) == 1


def test_a_model_in_a_folder_works_offline_and_leaves_the_bundle_alone(tmp_path):
    from huggingface_hub import hf_hub_download

    config = '[consume]\nsemantic = true\nmodel = "model"\n'
    write_files(tmp_path, {**FILES, "okf.toml": config, "model/onnx/.keep": ""})
    for name in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hf_hub_download(SEMANTIC.model, name), tmp_path / "model" / name)
    okf("build", cwd=tmp_path)
    bundle = tmp_path / "bundle"
    before = {path: path.stat().st_mtime_ns for path in bundle.rglob("*")}
    in_folder = okf_json("consume", bundle, QUESTION, HF_HUB_OFFLINE="1")
    by_name = okf_json("consume", bundle, QUESTION, "--model", SEMANTIC.model, HF_HUB_OFFLINE="1")
    assert in_folder == by_name and in_folder["excerpts"][0]["title"] == "Vehicles"
    assert okf_json("consume", bundle, QUESTION, "--no-semantic")["excerpts"] == []
    assert before == {path: path.stat().st_mtime_ns for path in bundle.rglob("*")}


def test_a_download_is_announced_and_its_failure_names_the_remedy(tmp_path, foreign):
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    result = okf("consume", foreign({"a": "Text."}), "x", "--semantic", status=2, **offline)
    assert "Downloading the model Xenova/" in result.stderr and "a folder" in result.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "There is no folder"),
        ({"model/tokenizer.json": "{}"}, "model.onnx"),
        ({"model/tokenizer.json": "{}", "model/model.onnx": "text"}, "no usable embedding model"),
    ],
)
def test_a_folder_without_a_model_is_refused(project, tmp_path, files, cause):
    write_files(tmp_path, files)
    with pytest.raises(OkfError, match=cause):
        project(FILES).consume("x", QueryOptions(semantic=True, model=str(tmp_path / "model")))
