"""The settings of a run: a recipe file, overridden by flags."""

import argparse
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, NoReturn

import yaml
from transformers import HfArgumentParser, Seq2SeqTrainingArguments
from transformers.hf_argparser import string_to_bool

from hf_s4.errors import InputError
from hf_s4.model.configuration_s4 import S4Config
from hf_s4.text.files import read_text

RECIPES = Path(__file__).parent / "recipes"
_MAX_RECIPE_CHARACTERS = 100_000
_MODEL_FLAGS: dict[str, dict[str, Any]] = {
    **{
        name: {"type": int}
        for name in ("embedding_size", "hidden_size", "encoder_size", "encoder_layers", "decoder_layers")
    },
    **{name: {"type": float} for name in ("dropout", "attention_guide", "tag_weight", "min_confidence")},
    **{
        option.name: {"type": string_to_bool, "nargs": "?", "const": True}
        for option in fields(S4Config)
        if option.name in S4Config.__annotations__ and option.type is bool and option.name != "is_encoder_decoder"
    },
    "max_source_words": {"type": int},
    "copy_objective": {},
    "controls": {"nargs": "*"},
    "levels": {"type": json.loads},
}
_TRAINER_DEFAULTS = {
    "eval_strategy": "steps",
    "logging_steps": 50,
    "per_device_eval_batch_size": 64,
    "save_total_limit": 2,
    "load_best_model_at_end": True,
    "metric_for_best_model": "loss",
    "prediction_loss_only": True,
    "remove_unused_columns": False,
    "restore_callback_states_from_checkpoint": True,
    "ddp_broadcast_buffers": False,  # or the frozen table is sent at every step
    "dataloader_pin_memory": False,
    "report_to": "none",
}


def _flag(default: Any, text: str, *aliases: str) -> Any:
    return field(default=default, metadata={"help": text, "aliases": list(aliases)})


@dataclass
class RunOptions:
    """What is neither the network's nor the Trainer's."""

    data: list[str] = field(default_factory=list, metadata={"help": "Pair files or dataset folders."})
    recipe: str = _flag("cpu", "paper, cpu, bundled, or a YAML or JSON file of flags.")
    variant: str = _flag("S4+gv+bce", "S4 with any of +gv, +bce, -feed, -attn.")
    vectors: str | None = _flag(None, "Word vectors for +gv. The default is the bundled table.")
    substitutes: str | None = _flag(None, "A JSON list of simpler wordings to offer the model.")
    init_from: str | None = _flag(None, "Go on from this checkpoint, with its vocabulary and sizes.")
    repair_text: bool = _flag(False, "Turn Treebank tokens and mojibake into ordinary English.")
    learn_tags: bool = _flag(False, "Also teach the encoder the labels in the data's `tags` column.")
    learnt_words: int = _flag(5000, "With +gv, how many of the commonest words are learnt.", "--learnt_embeddings")
    output_words: int = _flag(10000, "The most words in the output vocabulary.", "--output_vocab_size")
    output_choice: Literal["frequent", "added"] = _flag("frequent", "Count all target words, or those not copied.")
    min_count: int = _flag(7, "How often an output word must be seen.")
    validation_size: int = _flag(1024, "The most pairs used for early stopping.")
    patience: int = _flag(5, "Validations without a better loss before a phase stops.")
    bce_share: float = _flag(1.0, "Phase 2's steps or epochs, as a share of phase 1's.")
    bce_learning_rate: float | None = _flag(None, "Phase 2's learning rate, if not phase 1's.")
    no_repeat_ngram_size: int = _flag(0, "Stored in the checkpoint's generation settings.")


@dataclass
class Settings:
    run: RunOptions
    model: dict[str, Any]  # S4Config fields
    trainer: dict[str, Any]  # Seq2SeqTrainingArguments fields that were set
    output_dir: Path

    def has(self, suffix: str) -> bool:
        return suffix in self.run.variant


class _Parser(HfArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def parse_settings(arguments: Sequence[str]) -> Settings:
    parser = _Parser((RunOptions, Seq2SeqTrainingArguments), prog="hf-s4 train", allow_abbrev=False)
    for name, how in _MODEL_FLAGS.items():
        parser.add_argument(*{f"--{name}", f"--{name.replace('_', '-')}"}, dest=name, help="See S4Config.", **how)
    unset = dict.fromkeys(vars(parser.parse_args([])), ...)

    def given(flags: Sequence[str]) -> dict[str, Any]:
        found = parser.parse_args(flags, argparse.Namespace(**unset))
        return {name: value for name, value in vars(found).items() if value is not ...}

    flags = given(arguments)
    name = flags.get("recipe", RunOptions.recipe)
    recipe_flags = _recipe_flags(name)
    try:
        recipe = given(recipe_flags)
    except InputError as error:
        raise InputError(f"recipe {name}: {error}") from None
    for flag, replaced in (("num_train_epochs", "max_steps"), ("save_steps", "eval_steps"), ("controls", "levels")):
        if flag in flags:
            recipe.pop(replaced, None)
    values = {**recipe, **flags}
    run = RunOptions(**{option.name: values.pop(option.name) for option in fields(RunOptions) if option.name in values})
    if not run.data or "output_dir" not in values:
        raise InputError("training needs --data PATH... and --output_dir DIR")
    for count in ("learnt_words", "output_words", "validation_size", "patience", "bce_share"):
        if getattr(run, count) <= 0:
            raise InputError(f"--{count} must be above 0")
    model = {name: values.pop(name) for name in _MODEL_FLAGS if name in values}
    model.update(_variant_fields(run.variant, flags))
    output_dir = Path(values.pop("output_dir"))
    return Settings(run, model, {**_TRAINER_DEFAULTS, **values}, output_dir)


def _variant_fields(variant: str, flags: dict[str, Any]) -> dict[str, Any]:
    """-attn and -feed also switch off those of the recipe's extensions that build on them."""
    if not re.fullmatch(r"S4(\+gv|\+bce|-feed|-attn)*", variant):
        raise InputError(f"unknown variant {variant!r}: write S4 and any of +gv, +bce, -feed, -attn")
    blind = "-attn" in variant or flags.get("use_attention") is False
    if blind and "+bce" in variant:
        raise InputError("without attention nothing is copied, so +bce does not apply: try --variant S4-attn")
    found: dict[str, Any] = {"use_attention": False} if blind else {}
    if "-feed" in variant or flags.get("copy_feeding") is False:
        found["copy_feeding"] = False
    if found:
        plain = {"copy_objective": "paper", "state_feeding": False, "position_bias": False}
        found.update({name: value for name, value in plain.items() if name not in flags})
    return found


def _recipe_flags(name: str) -> list[str]:
    path = RECIPES / f"{name}.yaml" if name.isalpha() and (RECIPES / f"{name}.yaml").is_file() else Path(name)
    if not path.is_file():
        known = ", ".join(sorted(file.stem for file in RECIPES.iterdir()))
        raise InputError(f"unknown recipe {name!r}: give one of {known}, or a file")
    text = read_text(path)
    if len(text) > _MAX_RECIPE_CHARACTERS:
        raise InputError(f"{path} is too long for a recipe: the limit is {_MAX_RECIPE_CHARACTERS:,} characters")
    try:
        text = text.expandtabs(2)
        if any(isinstance(token, yaml.AliasToken) for token in yaml.scan(text)):
            raise InputError(f"{path}: a recipe may not use YAML aliases")
        recipe = yaml.safe_load(text)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not valid YAML or JSON: {' '.join(str(error).split())}") from None
    if not isinstance(recipe, dict):
        raise InputError(f"{path} must hold one `flag: value` a line")
    flags = []
    for key, value in recipe.items():
        items = value if isinstance(value, list) else [value]
        if value is not None:
            flags += [f"--{key}", *(json.dumps(v, default=str) if isinstance(v, dict) else str(v) for v in items)]
    return flags
