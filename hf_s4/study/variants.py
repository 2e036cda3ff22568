"""Training the study's models. Every one takes the same steps, and those with the same phase 1 share it."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import redirect_stdout
from multiprocessing.connection import Connection
from pathlib import Path

import torch

from hf_s4.training.run import train
from hf_s4.training.run_folder import is_finished
from hf_s4.training.settings import Settings

VARIANTS = ("S4-attn", "S4-feed", "S4+gv+bce-feed", "S4", "S4+gv", "S4+bce", "S4+gv+bce")
FULL = "S4+gv+bce"

# Runs to make in order: each one's folder name and own flags.
Chain = dict[str, list[str]]


def learnt_name(size: int, settings: Settings) -> str:
    return FULL if size == settings.run.learnt_words else f"{FULL}.learnt-{size}"


def plan(folder: Path, settings: Settings, learnt_sizes: Sequence[int]) -> list[Chain]:
    """Chains that do not depend on each other, the longest first."""
    share, steps = settings.run.bce_share, settings.trainer.get("max_steps", -1)
    like_phase_2 = ["--num_train_epochs", str(settings.trainer.get("num_train_epochs", 3) * share)]
    if steps > 0:
        like_phase_2 = ["--max_steps", str(math.ceil(steps * share))]
    if settings.run.bce_learning_rate is not None:
        like_phase_2 += ["--learning_rate", str(settings.run.bce_learning_rate)]

    def plain(variant: str, first: str, first_variant: str) -> Chain:
        going_on = ["--variant", variant, "--init_from", str(folder / first / "phase1"), *like_phase_2]
        return {first: ["--variant", first_variant], variant: going_on}

    chains = [plain(variant, f"{variant}+bce", f"{variant}+bce") for variant in ("S4", "S4+gv")]
    chains += [plain(variant, f"{variant}.start", variant) for variant in ("S4-feed", "S4-attn")]
    chains.append({f"{FULL}-feed": ["--variant", f"{FULL}-feed"]})
    for size in learnt_sizes:
        if (name := learnt_name(size, settings)) != FULL:
            chains.append({name: ["--variant", FULL, "--learnt_words", str(size)]})
    return chains


def train_all(folder: Path, chains: Sequence[Chain], flags: Sequence[str], jobs: int = 1) -> None:
    """Train, or resume, whatever is not finished. `jobs` processes share out the threads."""
    chains = [chain for chain in chains if not all(is_finished(folder / name) for name in chain)]
    jobs = min(jobs, len(chains))
    if jobs <= 1:
        for chain in chains:
            _train_chain(folder, chain, flags)
        return
    method = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
    multiprocessing.set_forkserver_preload([__name__])
    watched, lifeline = multiprocessing.Pipe(duplex=False)
    setup = (watched, max(1, torch.get_num_threads() // jobs))
    with ProcessPoolExecutor(jobs, multiprocessing.get_context(method), _start_worker, setup) as pool, lifeline:
        quiet = [*flags, "--disable_tqdm", "true"]
        for done in as_completed([pool.submit(_train_chain, folder, chain, quiet) for chain in chains]):
            done.result()
        pool.shutdown()


def _train_chain(folder: Path, chain: Chain, flags: Sequence[str]) -> None:
    for name, own in chain.items():
        if not is_finished(folder / name):
            print(f"Training {name}", file=sys.stderr)
            no_vectors = [] if "+gv" in name else ["--vectors", ""]
            with redirect_stdout(sys.stderr):  # the Trainer prints its log
                train([*flags, *own, *no_vectors, "--output_dir", str(folder / name)])


def _start_worker(watched: Connection, threads: int) -> None:
    """A worker ends as soon as the main process lets go of the pipe, by an error, Ctrl-C or a kill."""

    def watch() -> None:
        watched.poll(None)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.set_num_threads(threads)
    threading.Thread(target=watch, daemon=True).start()
