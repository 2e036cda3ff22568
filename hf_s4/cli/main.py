"""The `hf-s4` entry point: finds the subcommand and turns failures into one message."""

import logging
import os
import sys
from importlib import import_module

import typer

from hf_s4 import __version__
from hf_s4.errors import InputError

# Each is the function `command` of the module of that name. These modules import nothing heavy at the top.
COMMANDS = (
    "simplify", "align", "dataset", "evaluate", "quality", "demo", "attention", "export", "train", "train-quality",
    "teach", "reproduce",
)  # fmt: skip


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"hf-s4 {__version__}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def root(
        version: bool = typer.Option(
            False, "--version", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ) -> None:
        """Simplify English text, build training pairs from graded articles, and score simplifications."""

    for name in COMMANDS:
        module = import_module(f"hf_s4.cli.{name.replace('-', '_')}")
        app.command(name, **getattr(module, "SETTINGS", {}))(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    logging.basicConfig(format="%(message)s")
    try:
        try:
            build_app()(args=arguments, prog_name="hf-s4")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes standard output again at exit, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except (InputError, OSError) as error:
        print(f"hf-s4: {error}", file=sys.stderr)
        sys.exit(2)
