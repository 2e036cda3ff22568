"""A few steps of the full-size `paper` recipe, in both phases: pairs per CPU-second, and peak memory.

The frozen table has the paper's 640,317 rows, the bundled ones and then random ones, and the softmax its 10,000
words if the pairs have that many seen seven times. Other flags are those of training, such as --bf16.
"""

import argparse
import resource
import sys
import tempfile
import time
from typing import Any

import numpy as np
import torch
from transformers import Seq2SeqTrainingArguments, TrainerCallback, set_seed

from hf_s4.model.configuration_s4 import S4Config
from hf_s4.training.data import load_rows
from hf_s4.training.settings import parse_settings
from hf_s4.training.trainer import S4Trainer
from hf_s4.training.vocabulary import new_model
from hf_s4.vectors import VectorTable, load_vectors


class Clock(TrainerCallback):
    """Counts only the time within steps."""

    cpu = wall = 0.0

    def on_step_begin(self, *args: Any, **kwargs: Any) -> None:
        self.cpu -= time.process_time()
        self.wall -= time.perf_counter()

    def on_step_end(self, *args: Any, **kwargs: Any) -> None:
        self.cpu += time.process_time()
        self.wall += time.perf_counter()


def padded_table() -> VectorTable:
    table = load_vectors()
    missing = S4Config.frozen_embeddings - len(table)
    codes = np.random.default_rng(0).integers(-127, 128, (missing, table.dim), dtype=np.int8)
    return VectorTable(
        [*table.words, *(f"filler{row}" for row in range(missing))],
        np.concatenate([table.codes, codes], dtype=np.float16),
        np.resize(table.scales, S4Config.frozen_embeddings),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+", help="pair files or dataset folders")
    parser.add_argument("--steps", type=int, default=1, help="of each phase")
    given, flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = parse_settings(["--recipe", "paper", "--data", *given.data, "--output_dir", folder, *flags])
        rows, _ = load_rows(settings.run, [], S4Config.max_source_words)
        set_seed(0)
        model, tokenizer = new_model(rows, settings.run, settings.model, padded_table())
        print(
            f"{model.num_parameters():,} parameters, {model.config.frozen_embeddings:,} frozen embeddings, "
            f"{model.config.output_vocab_size:,} outputs, {torch.get_num_threads()} thread(s)"
        )
        brief = {"max_steps": given.steps, "logging_steps": 1, "eval_strategy": "no", "save_strategy": "no"}
        values = {**settings.trainer, **brief, "load_best_model_at_end": False, "disable_tqdm": True}
        for phase in (1, 2):
            arguments, clock = Seq2SeqTrainingArguments(folder, **values), Clock()
            S4Trainer(
                model,
                arguments,
                train_dataset=rows,
                processing_class=tokenizer,
                copy_loss=phase == 2,
                callbacks=[clock],
            ).train()
            pairs = given.steps * arguments.train_batch_size
            print(f"Phase {phase}: {pairs / clock.cpu:.1f} pairs per CPU-second, {pairs / clock.wall:.1f} a second")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory {peak / 1e9:.1f} GB")
    if torch.cuda.is_available():
        print(f"Peak GPU memory {torch.cuda.max_memory_allocated() / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
