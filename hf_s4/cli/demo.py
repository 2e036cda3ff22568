"""`hf-s4 demo`"""

import sys
import threading
import webbrowser
from importlib.util import find_spec
from typing import Annotated

import typer

from hf_s4.errors import InputError


def command(
    model: Annotated[
        str | None, typer.Option(help="A checkpoint folder or Hub id, in place of the bundled one.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, show_default="the first free one from 7860")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on. There is no password.")] = "127.0.0.1",
    share: Annotated[bool, typer.Option("--share", help="Make a public link through Gradio's servers.")] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the page in your browser.")] = False,
    device: Annotated[str | None, typer.Option(help="cpu, cuda, cuda:1, mps...")] = None,
) -> None:
    """Serve a page for trying the simplifier in a browser."""
    if find_spec("gradio") is None:
        raise InputError("the demo needs Gradio: install the extra hf-s4[demo] (in a clone, pip install '.[demo]')")
    print("Loading the model...", file=sys.stderr)
    from hf_s4.demo.app import build_page, serve
    from hf_s4.demo.backend import Backend

    page = build_page(Backend(model, device))
    try:
        address = serve(page, host, port, share=share)
    except OSError:
        raise InputError(
            f"cannot listen on {host}, port {port or '7860 and up'}: try another --port or --host"
        ) from None
    print(address, flush=True)
    print("Open that address in a browser. Ctrl-C stops the server.", file=sys.stderr)
    if open_browser:
        webbrowser.open(address)
    try:
        threading.Event().wait()
    finally:
        page.close(verbose=False)
