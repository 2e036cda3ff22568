"""Writes the stored samples that tests/test_interface.py opens:  python tests/samples/make.py NAME...

A sample stands for the files that users of a release already have. Once released it is never written again: a new
format version gets a sample beside it. `interface` may be run again to pin additions.
"""

import inspect
import json
import shutil
import sys
import tempfile
from dataclasses import asdict, fields, is_dataclass
from importlib import import_module
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
SOURCES = ["The big otter ate a fish.", "Zyrquell is a large otter."]
TARGETS = ["The otter ate a fish.", "Zyrquell is big."]

PACKAGES = ("hf_s4", "hf_s4.alignment", "hf_s4.quality", "hf_s4.scoring", "hf_s4.vectors")
DOCUMENTED = (
    "hf_s4.checkpoints:load_checkpoint",
    "hf_s4.model.configuration_s4:S4Config",
    "hf_s4.model.rewrite:Fact",
    "hf_s4.model.rewrite:Rewrite",
    "hf_s4.scoring.readability:Counts",
    "hf_s4.scoring.readability:count",
    "hf_s4.study.attention:attention_map",
    "hf_s4.training.run:train",
    "hf_s4.training.settings:RunOptions",
    "hf_s4.training.trainer:S4Trainer",
)


def parameters(function):
    """Such as "text level= *lines=": `*` marks a keyword-only parameter, and `=` one that may be left out."""
    found = inspect.signature(function).parameters.values()
    named = [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD) and each.name != "self"]
    return " ".join("*" * (p.kind == p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty) for p in named)


def python_interface():
    exported = [f"{package}:{name}" for package in PACKAGES for name in import_module(package).__all__]
    found = {}
    for path in (*exported, *DOCUMENTED):
        module, name = path.split(":")
        value = getattr(import_module(module), name)
        if not inspect.isclass(value):
            found[path] = parameters(value) if callable(value) else ""
            continue
        members = {key: member for key, member in vars(value).items() if key[0] != "_" or key == "__call__"}
        if is_dataclass(value) or hasattr(value, "_fields"):  # read by field name, so their order is free
            names = [field.name for field in fields(value)] if is_dataclass(value) else value._fields
            found[path] = " ".join(f"*{field}=" for field in names if field in value.__annotations__)
        else:
            found[path] = parameters(value.__init__)
        if name in ("Simplifier", "Estimator", "VectorTable"):
            found |= {
                f"{path}.{key}": parameters(member) for key, member in members.items() if inspect.isfunction(member)
            }
    return found


def command_interface():
    """In the notation of `parameters`, with flags as keywords."""
    from typer.main import get_command

    from hf_s4.cli.main import build_app

    found = {}
    for name, command in get_command(build_app()).commands.items():
        spellings = [(each, spelling) for each in command.params for spelling in (*each.opts, *each.secondary_opts)]
        found[f"hf-s4 {name}"] = " ".join("*" * (s[0] == "-") + s + "=" * (not each.required) for each, s in spellings)
    return found


def read_checkpoint(folder):
    from hf_s4.checkpoints import load_checkpoint

    model, tokenizer = load_checkpoint(folder)
    batch = tokenizer(SOURCES, text_target=TARGETS, padding=True, return_tensors="pt")
    written = tokenizer.batch_decode(model.generate(batch.input_ids, max_new_tokens=4), skip_special_tokens=True)
    return {"ids": batch.input_ids.tolist(), "loss": model(**batch).loss.item(), "written": written}


def read_quality(folder):
    from hf_s4.quality import load_estimator

    estimate = asdict(load_estimator(folder).estimate_pair(SOURCES[0], TARGETS[0]))
    return {name: rating["score"] for name, rating in estimate.items() if name != "faults"}


def store(name, value):
    (HERE / f"{name}.json").write_text(json.dumps(value, indent=1) + "\n", encoding="utf-8")


def make_interface():
    store("interface", python_interface() | command_interface())


def make_checkpoint():
    import torch

    from hf_s4.model.configuration_s4 import S4Config
    from hf_s4.model.modeling_s4 import S4Model
    from hf_s4.model.substitutes import Substitutes
    from hf_s4.model.tokenization_s4 import S4Tokenizer

    torch.manual_seed(0)
    substitutes = Substitutes.from_records([{"hard": "large", "simple": "big"}])
    tokenizer = S4Tokenizer(words=["the", "a", "is", "ate", ".", ",", "big", "otter", "fish"], substitutes=substitutes)
    sizes = {"output_vocab_size": 11, "learnt_embeddings": 7, "frozen_embeddings": 2, "embedding_size": 5}
    switches = dict.fromkeys(("bidirectional", "word_features", "state_feeding", "position_bias", "output_tanh"), True)
    more = {"copy_objective": "linked", "controls": ["length"], "source_tags": ["finite"], "frozen_dtype": "int8"}
    config = S4Config(
        vocab_size=len(tokenizer), hidden_size=3, encoder_size=4, attention_guide=1, **sizes, **switches, **more
    )
    model = S4Model(config).eval()
    model.table.codes.random_(-3, 4)
    folder = HERE / "checkpoint-1"
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    for code in folder.glob("*.py"):
        code.unlink()
    store(folder.name, read_checkpoint(folder))


def make_dataset():
    from hf_s4 import build_dataset

    article = {
        "id": "otters",
        "complex": ["Otters consume substantial quantities of fish every day.", "They reside in burrows near rivers."],
        "simple": ["Otters eat large quantities of fish every day.", "They live in burrows near rivers."],
    }
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "articles.jsonl").write_text(json.dumps(article), encoding="utf-8")
        build_dataset(Path(folder) / "articles.jsonl", HERE / "dataset-1", shares=(100, 0, 0))


def make_vectors():
    from hf_s4.vectors import VectorTable, save_vectors

    table = VectorTable.from_vectors(["otter", "ice cap", "café"], [[127, -1], [0, 254], [-63.5, 8]], np.int8)
    save_vectors(table, HERE / "vectors-1.safetensors")


def make_quality():
    """The bundled estimator, cut down to a few units, n-grams and one tree a head."""
    from hf_s4.quality import Estimator, load_estimator, save_estimator
    from hf_s4.quality.tagger import Tagger

    def narrow(network, inputs=slice(None)):
        hidden, bias, output, output_bias = network
        return type(network)(hidden[inputs, :2], bias[:2], output[:2], output_bias)

    def first_tree(forest):
        return type(forest)(forest.roots[:1], *(array[: forest.roots[1]] for array in forest[1:]))

    bundled = load_estimator()
    heads = {name: head._replace(forest=first_tree(head.forest)) for name, head in bundled.heads.items()}
    fluency, broken, falsified = bundled.inspector
    tagger = Tagger(fluency.tagger.projection[:, :1])
    tagger.network = narrow(fluency.tagger.network, slice(tagger.windows(["otter"]).shape[1]))
    models = tuple(type(model)(*(array[:: len(array) // 20] for array in model)) for model in fluency.models)
    inspector = type(bundled.inspector)(type(fluency)(tagger, models), narrow(broken), narrow(falsified))
    folder = HERE / "quality-1"
    shutil.rmtree(folder, ignore_errors=True)
    save_estimator(Estimator(inspector, heads), folder)
    store(folder.name, read_quality(folder))


if __name__ == "__main__":
    for sample in sys.argv[1:]:
        globals()[f"make_{sample}"]()
