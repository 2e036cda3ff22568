import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from hf_s4.checkpoints import load_checkpoint
from hf_s4.training.data import load_rows
from hf_s4.training.settings import RunOptions, parse_settings
from hf_s4.training.trainer import S4Trainer

SMALL = "--recipe paper --hidden_size 8 --embedding_size 3 --min_count 1 --learnt_words 4 --disable_tqdm true"


@pytest.fixture
def flags(tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text(
        "".join(f"The otter {n} ate {'big ' * (n % 4)}fish.\tIt ate{' fish' * (n % 3)}.\n" for n in range(18))
    )
    vectors = tmp_path / "vectors.txt"
    vectors.write_text("otter 0.1 0.2 0.3\nfish 0.3 0.1 0.2\nseal 0.2 0.2 0.1\n")
    return [*SMALL.split(), "--data", str(pairs), "--vectors", str(vectors), "--per_device_train_batch_size", "4"]


def weights(folder):
    return load_file(folder / "model.safetensors")


@pytest.mark.parametrize("fatal_step", [4, 10])
def test_a_run_killed_in_either_phase_resumes_to_the_same_model(cli, flags, tmp_path, monkeypatch, fatal_step):
    command = ["train", *flags, "--max_steps", 6, "--eval_steps", 3, "--logging_steps", 3, "--output_dir"]
    assert cli(*command, tmp_path / "whole")[0] == 0
    steps, step = [], S4Trainer.training_step

    def counted(*arguments, **options):
        if len(steps) == fatal_step:
            steps.append("killed")
            raise KeyboardInterrupt
        steps.append("step")
        return step(*arguments, **options)

    monkeypatch.setattr(S4Trainer, "training_step", counted)
    assert cli(*command, tmp_path / "cut")[0] == 130
    (tmp_path / "cut" / f"phase{1 + fatal_step // 6}" / "checkpoint-5").mkdir()  # killed while saving
    monkeypatch.setattr(torch, "load", None)  # no pickle is read
    assert cli(*command, tmp_path / "cut")[0] == 0
    assert steps.count("step") == 13
    torch.testing.assert_close(weights(tmp_path / "cut"), weights(tmp_path / "whole"))
    log = json.loads((tmp_path / "cut" / "phase2" / "trainer_state.json").read_text())["log_history"]
    assert {"cross_entropy", "copy_bce", "cpy_share"} <= set(log[0])


def test_two_processes_give_the_same_update_as_one(cli, flags, tmp_path):
    shared = [*flags, "--max_steps", "2", "--dropout", "0", "--optim", "sgd", "--learning_rate", "0.5"]
    assert cli("train", *shared, "--per_device_train_batch_size", 8, "--output_dir", tmp_path / "one")[0] == 0
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    launch = ["--multi_gpu", "--num_processes", "2", "--main_process_ip", "127.0.0.1", "--main_process_port", port]
    script = Path(__file__).parents[2] / "train.py"
    loopback = "lo0" if sys.platform == "darwin" else "lo"
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "accelerate.commands.launch",
            *launch,
            script,
            *shared,
            "--output_dir",
            tmp_path / "two",
        ],
        env={**os.environ, "ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": loopback, "OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stderr
    assert "2 process(es)" in done.stderr
    torch.testing.assert_close(weights(tmp_path / "two"), weights(tmp_path / "one"))


def test_training_stops_early_when_validation_does_not_improve(cli, flags, tmp_path):
    options = ["--variant", "S4+gv", "--learning_rate", 0, "--eval_steps", 1, "--patience", 2, "--max_steps", 50]
    assert cli("train", *flags, *options, "--output_dir", tmp_path / "run")[0] == 0
    assert json.loads((tmp_path / "run" / "phase1" / "trainer_state.json").read_text())["global_step"] == 3


def test_the_cpu_recipe_trains_and_can_be_continued(cli, flags, tmp_path):
    data = ["--data", flags[flags.index("--data") + 1], "--max_steps", 1, "--variant", "S4"]
    assert cli("train", *data, "--output_dir", tmp_path / "a")[0] == 0
    assert (
        cli("train", *data, "--init_from", tmp_path / "a", "--learning_rate", 0, "--output_dir", tmp_path / "b")[0] == 0
    )
    torch.testing.assert_close(weights(tmp_path / "a"), weights(tmp_path / "b"))
    assert load_checkpoint(tmp_path / "b")[0].config.controls == ["length", "similarity", "rarity", "split"]
    status, output, _ = cli("simplify", "--model", tmp_path / "b", "Take 2.5 mg, not 25.")
    assert status == 0
    assert "not 25" in output


def test_validation_is_held_out_by_source_sentence(tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("".join(f"Source {n % 10} is here.\tTarget {n}.\n" for n in range(30)))
    train, validation = load_rows(RunOptions(data=[str(pairs)]), [], 50)
    assert (len(train), len(validation)) == (27, 3)
    assert not {row["complex"] for row in train} & {row["complex"] for row in validation}


def test_flags_override_the_recipe_and_variants_set_the_switches():
    base = ["--data", "x", "--output_dir", "y"]
    paper = parse_settings([*base, "--recipe", "paper", "--variant", "S4+gv+bce-feed", "--dropout=0.1"])
    assert paper.model["dropout"] == 0.1
    assert paper.model["copy_feeding"] is False
    assert (paper.trainer["per_device_train_batch_size"], paper.trainer["learning_rate"]) == (256, 0.001)
    assert "max_steps" not in parse_settings([*base, "--num_train_epochs", "2"]).trainer


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--embedding_size", "4"], "vectors of 3 numbers"),
        (["--variant", "S5"], "unknown variant"),
        (["--variant", "S4-attn+bce"], "+bce does not apply"),
        (["--recipe", "fast"], "unknown recipe"),
        (["--hiden_size", "4"], "--hiden_size"),
        (["--dropout", "2"], "dropout"),
        (["--max_source_words", "2"], "too few pairs"),
        (["--controls", "tone"], "control 'tone'"),
        (["--data", os.devnull], os.devnull),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(cli, flags, tmp_path, more, message):
    status, _, errors = cli("train", *flags, *more, "--output_dir", tmp_path / "run")
    assert status == 2
    assert message in errors
    assert not (tmp_path / "run").exists()


def test_other_work_in_the_output_folder_is_left_alone(cli, flags, tmp_path):
    status, _, errors = cli("train", *flags, "--output_dir", tmp_path)
    assert (status, "other work" in errors) == (2, True)
    assert cli("train", *flags, "--max_steps", 1, "--output_dir", tmp_path / "run")[0] == 0
    before = weights(tmp_path / "run")
    status, _, errors = cli("train", *flags, "--max_steps", 2, "--output_dir", tmp_path / "run")
    assert (status, "differs in max_steps" in errors) == (2, True)
    torch.testing.assert_close(weights(tmp_path / "run"), before)
