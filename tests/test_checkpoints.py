import json
import os
import shutil
import subprocess
import sys

import pytest
import torch

import hf_s4
from hf_s4.checkpoints import load_checkpoint
from hf_s4.publishing import export_model
from hf_s4.training.run_folder import publish

SENTENCES = ["Zyrquell purchased approximately 40 plums, and Obafemwa consumed them.", "Owls hunt at night.", ""]

WITHOUT_THE_PACKAGE = """
import json, sys
sys.modules["hf_s4"] = None
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

sentences, exported, trained, again = json.load(sys.stdin)
found = {}
for folder in (trained, exported):
    tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=True)
    model = AutoModel.from_pretrained(folder, trust_remote_code=True)
    batch = tokenizer(sentences, text_target=sentences, padding=True, return_tensors="pt")
    found[folder] = model(**batch).logits.tolist()
model.save_pretrained(again)
tokenizer.save_pretrained(again)
model = AutoModelForSeq2SeqLM.from_pretrained(again, trust_remote_code=True)
found["generated"] = tokenizer.batch_decode(model.generate(batch.input_ids), skip_special_tokens=True)
simplify = pipeline("text-simplification", model=again, trust_remote_code=True)
found["piped"] = simplify(sentences)
found["single"] = simplify(sentences[0], level="light", details=True)
print(json.dumps(found))
"""


@pytest.fixture
def saved(tiny, tmp_path):
    publish(*tiny(), tmp_path / "tiny")
    return tmp_path / "tiny"


def test_a_saved_folder_gives_the_same_results_where_the_package_is_absent(tiny, saved, tmp_path):
    export_model(tmp_path / "bundled")
    folders = [str(path) for path in (tmp_path / "bundled", saved, tmp_path / "again")]
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_PACKAGE],
        input=json.dumps([SENTENCES, *folders]),
        env={**os.environ, "HF_HOME": str(tmp_path / "home"), "HF_HUB_OFFLINE": "1"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    for folder, (model, tokenizer) in zip(folders, (load_checkpoint(), tiny()), strict=False):
        batch = tokenizer(SENTENCES, text_target=SENTENCES, padding=True, return_tensors="pt")
        torch.testing.assert_close(torch.tensor(found[folder]), model(**batch).logits, atol=1e-4, rtol=1e-4)
    assert "Zyrquell" in found["generated"][0]
    assert [row["simplified_text"] for row in found["piped"]] == hf_s4.simplify(SENTENCES)
    assert found["single"][0]["dropped"] == []
    assert not [file for file in (tmp_path / "bundled").iterdir() if file.suffix in (".bin", ".pt", ".pkl")]


def cut_short(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def set_fields(folder, **fields):
    (folder / "config.json").write_text(json.dumps({**json.loads((folder / "config.json").read_text()), **fields}))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: shutil.rmtree(folder), "no checkpoint folder"),
        (lambda folder: (folder / "config.json").unlink(), "not an S4 checkpoint"),
        (lambda folder: set_fields(folder, model_type="bert"), "not an S4 model's"),
        (lambda folder: set_fields(folder, format_version=2), "format version 2"),
        (lambda folder: set_fields(folder, hidden_size="wide"), "cannot load"),
        (lambda folder: set_fields(folder, hidden_size=9), "size mismatch"),
        (lambda folder: cut_short(folder / "model.safetensors"), "cut short"),
        (lambda folder: cut_short(folder / "vocab.json"), "cut short"),
        (lambda folder: (folder / "vocab.json").write_text('["a"]'), "another model"),
    ],
)
def test_a_bad_checkpoint_gets_one_clear_message(cli, saved, damage, message):
    damage(saved)
    status, output, errors = cli("simplify", "--model", saved, "Owls hunt at night.")
    assert (status, output) == (2, "")
    assert message in errors
    assert errors.count("\n") == 1


def test_export_writes_a_card_and_replaces_only_its_own_untouched_output(cli, saved, tmp_path):
    out = tmp_path / "out"
    assert cli("export", out, "--model", saved)[0] == 0
    assert "text-simplification" in (out / "README.md").read_text()
    assert cli("export", out, "--model", saved)[0] == 0
    (out / "README.md").write_text("My own card")
    status, _, errors = cli("export", out, "--model", saved)
    assert (status, "already holds" in errors) == (2, True)
    assert (out / "README.md").read_text() == "My own card"


def test_a_slim_export_borrows_the_bundled_vectors(cli, saved, tmp_path):
    export_model(tmp_path / "slim", slim=True)
    assert (tmp_path / "slim" / "model.safetensors").stat().st_size < 15e6
    torch.testing.assert_close(load_checkpoint(tmp_path / "slim")[0].state_dict(), load_checkpoint()[0].state_dict())
    assert "bundled vectors" in cli("export", tmp_path / "other", "--model", saved, "--slim")[2]
