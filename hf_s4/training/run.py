"""A whole training run: data, vocabulary, cross-entropy, then the copy loss."""

import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from transformers import EarlyStoppingCallback, Seq2SeqTrainingArguments, set_seed

from hf_s4.checkpoints import load_checkpoint
from hf_s4.errors import InputError
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.model.modeling_s4 import S4Model
from hf_s4.model.substitutes import Substitutes
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.text.files import read_text
from hf_s4.text.pairs import Pair
from hf_s4.training import run_folder
from hf_s4.training.data import load_rows
from hf_s4.training.resuming import latest_checkpoint
from hf_s4.training.settings import Settings, parse_settings
from hf_s4.training.trainer import S4Trainer
from hf_s4.training.vocabulary import new_model
from hf_s4.vectors import load_vectors

# The config fields that may change when training goes on from a checkpoint.
_RETUNABLE = ("dropout", "attention_guide", "tag_weight", "max_source_words", "levels", "min_confidence", "aside_bias")


def train(arguments: Sequence[str]) -> Path:
    """Run `train.py`'s flags, or resume the same run. Gives the folder that holds the model."""
    settings = parse_settings(arguments)
    folder = settings.output_dir
    run_folder.refuse_foreign(folder)
    phases = [_phase_arguments(settings, phase) for phase in ((1, 2) if settings.has("+bce") else (1,))]
    start = _starting_point(settings)
    config = start[0].config if start else _checked(S4Config, settings.model)
    rows, validation = load_rows(settings.run, config.controls, config.max_source_words)
    record = run_folder.describe(settings, [*rows, *validation])
    run_folder.refuse_other_run(folder, record)

    def say(message: str) -> None:
        if phases[0].should_log:
            print(message, file=sys.stderr)

    if run_folder.is_finished(folder):
        say(f"{folder} already holds the finished model.")
        return folder
    set_seed(phases[0].seed)
    model, tokenizer = start or _new_model(settings, rows)
    model.generation_config.no_repeat_ngram_size = settings.run.no_repeat_ngram_size or None
    say(
        f"{len(rows):,} training and {len(validation):,} validation pairs; {model.num_parameters():,} parameters; "
        f"{phases[0].world_size} process(es) on {phases[0].device.type}."
    )
    with phases[0].main_process_first(local=False):
        if phases[0].should_save:
            run_folder.claim(folder, record)
    torch.set_flush_denormal(True)  # a confident model's tiny gradients would otherwise slow a CPU many times over
    data = {"train_dataset": Dataset.from_list(rows), "eval_dataset": Dataset.from_list(validation)}
    for phase, trainer_arguments in enumerate(phases, 1):
        phase_folder = Path(trainer_arguments.output_dir)
        if run_folder.is_finished(phase_folder):
            model = load_checkpoint(phase_folder)[0]
            continue
        checkpoint = latest_checkpoint(phase_folder)
        losses = "cross-entropy" if phase == 1 else "cross-entropy and the copy loss"
        say(f"Phase {phase}: {losses}." + (f" Resuming from {checkpoint}." if checkpoint else ""))
        trainer = S4Trainer(
            model=model,
            args=trainer_arguments,
            processing_class=tokenizer,
            copy_loss=phase == 2,
            callbacks=[EarlyStoppingCallback(settings.run.patience)] if trainer_arguments.do_eval else [],
            **data,
        )
        trainer.train(resume_from_checkpoint=checkpoint)
        if trainer_arguments.should_save:
            trainer.save_state()
            run_folder.publish(model, tokenizer, phase_folder)
        trainer.accelerator.wait_for_everyone()
    if phases[0].should_save:
        run_folder.publish(model, tokenizer, folder)
    say(f"Saved. Try it: hf-s4 simplify --model {folder} TEXT")
    return folder


def _checked(kind: Any, values: dict[str, Any]) -> Any:
    try:
        return kind(**values)
    except ValueError as error:
        raise InputError(str(error)) from None


def _phase_arguments(settings: Settings, phase: int) -> Seq2SeqTrainingArguments:
    values = {**settings.trainer, "output_dir": str(settings.output_dir / f"phase{phase}")}
    limited = values.get("max_steps", -1) > 0
    if phase == 2:
        if limited:
            values["max_steps"] = math.ceil(values["max_steps"] * settings.run.bce_share)
        values["num_train_epochs"] = values.get("num_train_epochs", 3) * settings.run.bce_share
        if settings.run.bce_learning_rate is not None:
            values["learning_rate"] = settings.run.bce_learning_rate
    every = values.get("eval_steps") or values.get("save_steps", 500)
    values["eval_steps"] = min(every, values["max_steps"]) if limited else every
    values["save_steps"] = values.get("save_steps", values["eval_steps"])
    values.setdefault("save_strategy", "steps" if values["eval_strategy"] == "no" else values["eval_strategy"])
    if values["eval_strategy"] == "no" or values["save_strategy"] == "no":
        values["load_best_model_at_end"] = False
    if values["save_steps"] >= 1 and values["eval_steps"] >= 1 and values["save_steps"] % values["eval_steps"]:
        values["eval_steps"] = math.gcd(int(values["save_steps"]), int(values["eval_steps"]))
    if not torch.accelerator.is_available():
        values.setdefault("use_cpu", True)  # or several processes would each train alone
    return _checked(Seq2SeqTrainingArguments, values)


def _starting_point(settings: Settings) -> tuple[S4Model, S4Tokenizer] | None:
    if settings.run.init_from is None:
        return None
    changes = {name: settings.model[name] for name in _RETUNABLE if name in settings.model}
    if settings.model.get("controls") != load_checkpoint(settings.run.init_from)[0].config.controls:
        changes.pop("levels", None)
    model, tokenizer = load_checkpoint(settings.run.init_from, **changes)
    if settings.run.substitutes:
        tokenizer.substitutes = _read_substitutes(settings.run.substitutes)
    return model, tokenizer


def _new_model(settings: Settings, rows: list[Pair]) -> tuple[S4Model, S4Tokenizer]:
    options = settings.run
    if options.vectors and not settings.has("+gv"):
        raise InputError(f"--vectors needs a variant with +gv, not {options.variant}")
    vectors = load_vectors(options.vectors) if settings.has("+gv") else None
    substitutes = _read_substitutes(options.substitutes) if options.substitutes else None
    return new_model(rows, options, settings.model, vectors, substitutes)


def _read_substitutes(path: str) -> Substitutes:
    text = read_text(path)
    try:
        return Substitutes.from_records(json.loads(text))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is not a JSON list of substitutes with `hard` and `simple`: {error}") from None
