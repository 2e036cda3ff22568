"""`hf-s4 align`: link the sentences of two versions of a document."""

import json
from pathlib import Path
from typing import Annotated

import typer

from hf_s4.errors import InputError


def command(
    complex_file: Annotated[Path, typer.Argument(metavar="COMPLEX", help="The original document.")],
    simple_file: Annotated[Path, typer.Argument(metavar="SIMPLE", help="Its simpler version.")],
    lines: Annotated[bool, typer.Option("--lines", help="Each line is one sentence; indices count lines.")] = False,
    method: Annotated[str, typer.Option(help="flexible, semantic (downloads a model) or paper.")] = "flexible",
    threshold: Annotated[
        float | None, typer.Option(help="The lowest link score to keep.", show_default="0.4; 15 for paper")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each link.")] = False,
) -> None:
    """Link the sentences of a document to those of its simpler version."""
    from hf_s4.alignment import align

    hard, easy = _sentences(complex_file, lines), _sentences(simple_file, lines)
    links = align(hard, easy, method, threshold=threshold)
    if not as_json:
        from rich.console import Console

        from hf_s4.alignment.view import side_by_side

        Console().print(side_by_side(hard, easy, links))
        return
    for link in links:
        record = {
            "complex": link.complex,
            "simple": link.simple,
            "score": round(link.score, 4),
            "complex_text": " ".join(hard[i] for i in link.complex),
            "simple_text": " ".join(easy[j] for j in link.simple),
        }
        print(json.dumps(record, ensure_ascii=False))


def _sentences(path: Path, lines: bool) -> list[str]:
    from hf_s4.alignment.documents import paragraphs
    from hf_s4.alignment.methods import check_length
    from hf_s4.text.files import read_text
    from hf_s4.text.sentences import split_sentences

    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty")
    check_length(len(text), str(path))
    if lines:
        return [line.strip() for line in text.rstrip().split("\n")]
    return [sentence for paragraph in paragraphs(text) for sentence in split_sentences(paragraph)]
