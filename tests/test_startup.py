"""`align` and `evaluate` have tests of their own that they load no torch."""

import subprocess
import sys

HEAVY = {"torch", "transformers", "datasets", "huggingface_hub", "numpy", "scipy", "numba", "sklearn", "gradio"}


def test_help_lists_every_command_and_imports_nothing_heavy():
    from hf_s4.cli.main import COMMANDS

    command = [sys.executable, "-X", "importtime", "-m", "hf_s4", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & HEAVY
    assert [name for name in COMMANDS if name not in done.stdout] == []
