"""`hf-s4 train`, which is also `train.py`."""

import typer

# The flags are those of transformers and of the model, so their own parser reads them and writes the help.
SETTINGS = {"context_settings": {"allow_extra_args": True, "ignore_unknown_options": True}, "add_help_option": False}


def command(context: typer.Context) -> None:
    """Train a model on sentence pairs: --recipe paper|cpu|FILE --data PATH... --output_dir DIR."""
    from hf_s4.training.run import train

    train(context.args)
