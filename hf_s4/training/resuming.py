"""Checkpoints to resume from, without pickle."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from transformers import Seq2SeqTrainer

_OPTIMIZER = "optimizer.safetensors"


def latest_checkpoint(folder: Path) -> str | None:
    """The newest checkpoint that was saved to the end: the Trainer writes its state file last."""
    numbered = [path for path in folder.glob("checkpoint-*") if path.name.partition("-")[2].isdigit()]
    for path in sorted(numbered, key=lambda path: -int(path.name.partition("-")[2])):
        try:
            json.loads((path / "trainer_state.json").read_text(encoding="utf-8"))
        except (OSError, ValueError):
            continue
        return str(path)
    return None


class PickleFreeTrainer(Seq2SeqTrainer):
    """Keeps the optimiser, schedule, loss scale and random state in safetensors and JSON.

    The Trainer has no public hook for this. It still writes `training_args.bin`, which nothing loads.
    """

    def _save_optimizer_and_scheduler(self, output_dir: str) -> None:
        if not self.args.should_save:
            return
        optimizer = self.optimizer.state_dict()
        entries = {f"{at}.{name}": value for at, state in optimizer["state"].items() for name, value in state.items()}
        scaler = self.accelerator.scaler
        notes = {
            "groups": optimizer["param_groups"],
            "numbers": {key: value for key, value in entries.items() if not torch.is_tensor(value)},
            "schedule": self.lr_scheduler.state_dict(),
            "scaler": scaler and scaler.state_dict(),
        }
        tensors = {key: value.contiguous() for key, value in entries.items() if torch.is_tensor(value)}
        save_file(tensors, Path(output_dir) / _OPTIMIZER, {"notes": json.dumps(notes)})

    def _load_optimizer_and_scheduler(self, checkpoint: str | None) -> None:
        if checkpoint is None or not (Path(checkpoint) / _OPTIMIZER).exists():
            return
        with safe_open(Path(checkpoint) / _OPTIMIZER, "pt") as file:
            notes = json.loads(file.metadata()["notes"])
            entries = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
        state: dict[int, dict[str, Any]] = {}
        for key, value in {**entries, **notes["numbers"]}.items():
            at, _, name = key.partition(".")
            state.setdefault(int(at), {})[name] = value
        self.optimizer.load_state_dict({"state": state, "param_groups": notes["groups"]})
        self.lr_scheduler.load_state_dict(notes["schedule"])
        if notes["scaler"] and self.accelerator.scaler:
            self.accelerator.scaler.load_state_dict(notes["scaler"])

    def _save_scaler(self, output_dir: str) -> None:
        """It is saved with the optimiser."""

    def _load_scaler(self, checkpoint: str | None) -> None:
        """It is loaded with the optimiser."""

    def _random_file(self, folder: str) -> Path:
        return Path(folder) / f"random-{self.args.process_index}.safetensors"

    def _save_rng_state(self, output_dir: str) -> None:
        states = {"cpu": torch.get_rng_state()}
        if self.args.device.type == "cuda":
            states["cuda"] = torch.cuda.get_rng_state(self.args.device)
        Path(output_dir).mkdir(parents=True, exist_ok=True)
        save_file(states, self._random_file(output_dir))
        self.accelerator.wait_for_everyone()  # the state file must come after every process's part

    def _load_rng_state(self, checkpoint: str | None) -> None:
        if checkpoint is None or not self._random_file(checkpoint).exists():
            return
        with safe_open(self._random_file(checkpoint), "pt") as file:
            torch.set_rng_state(file.get_tensor("cpu"))
            if self.args.device.type == "cuda" and "cuda" in file.keys():  # noqa: SIM118
                torch.cuda.set_rng_state(file.get_tensor("cuda"), self.args.device)
