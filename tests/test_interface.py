"""What a release promises: its names, arguments and flags, and that its files still open. Additions pass."""

import json

import pytest

from tests.samples import make


def stored(name):
    return json.loads((make.HERE / f"{name}.json").read_text(encoding="utf-8"))


def breaks(promised, offered):
    """Whether a call that suited the `promised` parameters could now fail or mean something else."""
    old, new = promised.split(), offered.split()
    old_order, new_order = ([each.rstrip("=") for each in side if each[0] != "*"] for side in (old, new))
    old_names, new_names = ({each.strip("*=") for each in side} for side in (old, new))
    old_needs, new_needs = ({each.strip("*") for each in side if each[-1] != "="} for side in (old, new))
    return new_order[: len(old_order)] != old_order or bool(old_names - new_names or new_needs - old_needs)


@pytest.mark.parametrize(
    ("offered", "broken"),
    [
        ("a b= *c= *d=", False),
        ("a= b= c=", False),
        ("a b=", True),
        ("a x= b= *c=", True),
        ("a b *c=", True),
        ("a *b= *c=", True),
        ("a b= *c= *d", True),
    ],
)
def test_only_additions_keep_a_promise(offered, broken):
    assert breaks("a b= *c=", offered) == broken


def test_every_promised_name_argument_and_flag_is_there():
    offered = make.python_interface() | make.command_interface()
    promised = stored("interface")
    assert [name for name in promised if name not in offered] == []
    assert {name: (was, offered[name]) for name, was in promised.items() if breaks(was, offered[name])} == {}


def test_a_version_1_checkpoint_gives_its_stored_results():
    expected = stored("checkpoint-1")
    assert make.read_checkpoint(make.HERE / "checkpoint-1") == expected | {
        "loss": pytest.approx(expected["loss"], 1e-4)
    }


def test_a_version_1_dataset_opens_for_training_and_is_known_as_ours():
    from hf_s4.corpora.report import is_own_output
    from hf_s4.text.pairs import read_pairs

    rows = read_pairs(make.HERE / "dataset-1")["train"]
    assert [(row["article"], row["complex"], row["simple"]) for row in rows[1:]] == [
        ("otters", "They reside in burrows near rivers.", "They live in burrows near rivers.")
    ]
    assert is_own_output(make.HERE / "dataset-1")


def test_a_version_1_vector_table_opens():
    from hf_s4.vectors import load_vectors

    table = load_vectors(make.HERE / "vectors-1.safetensors")
    assert table.words == ["otter", "ice cap", "café"]
    assert table.vectors([0, 1, 2]).tolist() == [[127, -1], [0, 254], [-63.5, 8]]


def test_a_version_1_quality_estimator_gives_its_stored_results():
    assert make.read_quality(make.HERE / "quality-1") == pytest.approx(stored("quality-1"), abs=2e-4)
