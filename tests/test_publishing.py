"""`hf-s4 export --upload`, against a Hub that lives in the HTTP client's transport."""

import base64
import hashlib
import json
import re

import httpx2
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from huggingface_hub import constants, set_client_factory
from huggingface_hub.utils._http import default_client_factory

from hf_s4.checkpoints import load_checkpoint
from hf_s4.training.run_folder import publish

ADDRESS = "https://hub.invalid"


class Hub:
    """Keeps repositories by their path, such as "models/ada/s4". As on the real one, large formats go through LFS."""

    def __init__(self):
        self.files, self.private, self.blobs = {}, {}, {}

    def __call__(self, request):
        path = request.url.path
        if path.startswith("/blobs/"):
            self.blobs[hashlib.sha256(request.content).hexdigest()] = request.content
            return httpx2.Response(200)
        if path == "/api/validate-yaml":
            return httpx2.Response(200, json={})
        if request.headers.get("authorization") != "Bearer test-token":
            return httpx2.Response(401, json={"error": "Invalid username or password."})
        if path == "/api/repos/create":
            return self.create(json.loads(request.content))
        if path.endswith("/info/lfs/objects/batch"):
            blobs = json.loads(request.content)["objects"]
            blobs = [blob | {"actions": {"upload": {"href": f"{ADDRESS}/blobs/{blob['oid']}"}}} for blob in blobs]
            return httpx2.Response(200, json={"objects": blobs})
        repo, action = re.fullmatch(r"/api/(\w+/[^/]+/[^/]+)/?(.*)", path).groups()
        if repo not in self.files:
            return httpx2.Response(404, json={"error": "Repository not found"})
        return getattr(self, action.partition("/")[0] or "info")(repo, request.content)

    def create(self, body):
        kind, name = body.get("type") or "model", f"{body['organization'] or 'ada'}/{body['name']}"
        repo, url = f"{kind}s/{name}", f"{ADDRESS}/{'datasets/' * (kind == 'dataset')}{name}"
        if repo in self.files:
            return httpx2.Response(409, json={"error": "You already created this repo", "url": url})
        self.files[repo], self.private[repo] = {}, body.get("private") or body.get("visibility") == "private"
        return httpx2.Response(200, json={"url": url})

    def info(self, repo, _):
        return httpx2.Response(200, json={"id": repo.partition("/")[2], "private": self.private[repo]})

    def preupload(self, repo, body):
        files = json.loads(body)["files"]
        for file in files:
            large = file["path"].endswith((".safetensors", ".parquet"))
            file.update(uploadMode="lfs" if large else "regular", shouldIgnore=False)
        return httpx2.Response(200, json={"files": files})

    def commit(self, repo, body):
        for line in map(json.loads, body.splitlines()):
            kind, file = line["key"], line["value"]
            if kind != "header":
                data = self.blobs[file["oid"]] if kind == "lfsFile" else base64.b64decode(file["content"])
                self.files[repo][file["path"]] = data
        return httpx2.Response(200, json={"commitUrl": f"{ADDRESS}/ada/s4/commit/{'0' * 40}", "commitOid": "0" * 40})


@pytest.fixture
def hub(monkeypatch):
    hub = Hub()
    monkeypatch.setenv("HF_TOKEN", "test-token")
    # Xet has its own client, which no transport would catch.
    for name, value in {"ENDPOINT": ADDRESS, "HF_HUB_OFFLINE": False, "HF_HUB_DISABLE_XET": True}.items():
        monkeypatch.setattr(constants, name, value)
    set_client_factory(lambda: httpx2.Client(transport=httpx2.MockTransport(hub)))
    yield hub
    set_client_factory(default_client_factory)


@pytest.fixture
def pairs(tmp_path):
    folder = tmp_path / "pairs"
    (folder / "data").mkdir(parents=True)
    (folder / "README.md").write_text("---\nlanguage: en\n---\n# Pairs\n")
    (folder / "notes.txt").write_text("Not for the Hub.")
    for split in ("train", "test"):
        table = pa.table({"complex": [f"We commenced the {split}."], "simple": [f"We began the {split}."]})
        pq.write_table(table, folder / "data" / f"{split}-00000-of-00001.parquet")
    return folder


def test_an_uploaded_model_has_its_card_and_code_and_loads_again(cli, hub, tiny, tmp_path):
    model, tokenizer = tiny()
    publish(model, tokenizer, tmp_path / "run")
    status, output, _ = cli("export", tmp_path / "out", "--model", tmp_path / "run", "--upload", "ada/s4")
    assert (status, output) == (0, f"{ADDRESS}/ada/s4\n")
    assert hub.private == {"models/ada/s4": False}
    files = hub.files["models/ada/s4"]
    assert {"modeling_s4.py", "pipeline_s4.py", "tokenization_s4.py"} <= files.keys()
    assert "export.json" not in files
    assert b"text-simplification" in files["README.md"]
    (tmp_path / "back").mkdir()
    for name, data in files.items():
        (tmp_path / "back" / name).write_bytes(data)
    assert load_checkpoint(tmp_path / "back")[0].decoder.output.weight.equal(model.decoder.output.weight)


def test_an_uploaded_dataset_is_its_card_and_its_parquet(cli, hub, pairs, tmp_path):
    status, output, _ = cli("export", tmp_path / "out", "--dataset", pairs, "--upload", "pairs", "--private")
    assert (status, output) == (0, f"{ADDRESS}/datasets/ada/pairs\n")
    assert hub.private == {"datasets/ada/pairs": True}
    names = ["README.md", "data/train-00000-of-00001.parquet", "data/test-00000-of-00001.parquet"]
    assert hub.files["datasets/ada/pairs"] == {name: (pairs / name).read_bytes() for name in names}


def test_a_second_upload_updates_the_repository_and_deletes_nothing(cli, hub, pairs, tmp_path):
    command = ("export", tmp_path / "out", "--dataset", pairs, "--upload", "ada/pairs")
    cli(*command)
    files = hub.files["datasets/ada/pairs"]
    files["LICENSE"] = b"Added on the Hub."
    (pairs / "README.md").write_text("# Better pairs\n")
    assert cli(*command)[0] == 0
    assert (files["README.md"], files["LICENSE"]) == (b"# Better pairs\n", b"Added on the Hub.")


def test_private_data_is_not_sent_to_a_repository_that_is_already_public(cli, hub, pairs, tmp_path):
    hub.create({"type": "dataset", "organization": "ada", "name": "pairs"})
    status, _, errors = cli("export", tmp_path / "out", "--dataset", pairs, "--upload", "ada/pairs", "--private")
    assert (status, "is public" in errors) == (2, True)
    assert (hub.files["datasets/ada/pairs"], hub.blobs) == ({}, {})


def test_a_refused_upload_says_how_to_log_in_and_keeps_the_folder(cli, hub, pairs, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "expired")
    status, output, errors = cli("export", tmp_path / "out", "--dataset", pairs, "--upload", "ada/pairs")
    assert (status, output, hub.files) == (2, "", {})
    assert "hf auth login" in errors.splitlines()[-1]
    assert (tmp_path / "out" / "README.md").is_file()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--upload", "not a/valid/name"], "USER/NAME"),
        (["--private"], "--upload"),
        (["--slim", "--upload", "ada/s4"], "not for the Hub"),
        (["--dataset", "nowhere"], "hf-s4 dataset"),
    ],
)
def test_wrong_flags_are_refused_before_any_work(cli, hub, tmp_path, flags, message):
    status, _, errors = cli("export", tmp_path / "out", *flags)
    assert (status, message in errors) == (2, True)
    assert not (tmp_path / "out").exists()
    assert not hub.files
