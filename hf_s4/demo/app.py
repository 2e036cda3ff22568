"""The Gradio page: its layout, its events and its server."""

from textwrap import shorten
from typing import Any

import gradio as gr

from hf_s4.demo.backend import Backend
from hf_s4.demo.views import FOLDER
from hf_s4.model.rewrite import LEVELS, Rewrite

EXAMPLE = (
    "The library, which was constructed in 1924, will remain closed until approximately 15 March. "
    "Readers should return their books prior to the closure, but they will not be charged for late items. "
    "The council has purchased additional shelves and will commence the move on Monday."
)
_TITLE = '<div class="s4-title"><h1>hf-s4</h1><p>Shorter sentences and plainer words, from a small model.</p></div>'

Shown = tuple[list[Rewrite], str]  # the sentences on the page, and the level that made them


def build_page(backend: Backend) -> gr.Blocks:
    def simplify(text: str | None, level: str) -> tuple[Any, ...]:
        result = backend.simplify(text or "", level)
        rewrites = result.rewrites
        choices = [(f"{at + 1}. {shorten(each.source, 110, placeholder=' …')}", at) for at, each in enumerate(rewrites)]
        first = next((at for at, each in enumerate(rewrites) if each.text != each.source), 0 if rewrites else None)
        shown = (rewrites, level)
        picker = gr.Dropdown(choices=choices, value=first)
        return result.text, result.readability, result.changes, shown, picker, draw(shown, first)

    def draw(shown: Shown, at: int | None) -> str:
        rewrites, level = shown
        return "" if at is None or at >= len(rewrites) else backend.attention(rewrites[at], level)

    with gr.Blocks(title="hf-s4", analytics_enabled=False, fill_width=True) as page:
        shown = gr.State(([], "medium"))
        gr.HTML(_TITLE)
        with gr.Row(equal_height=True):
            box: dict[str, Any] = {"lines": 5, "max_lines": 16, "autoscroll": False, "elem_classes": "s4-text"}
            with gr.Column():
                text = gr.Textbox(EXAMPLE, label="Your text", placeholder="Plain text or Markdown, in English", **box)
            with gr.Column():
                simpler = gr.Textbox(
                    label="Simplified", elem_id="simplified", interactive=False, buttons=["copy"], **box
                )
        with gr.Row(equal_height=True):
            with gr.Column():
                level = gr.Radio(list(LEVELS), value="medium", label="Level", container=False)
            with gr.Column():
                button = gr.Button("Simplify", variant="primary")
        readability = gr.HTML(elem_id="readability")
        with gr.Tab("Changes"):
            changes = gr.HTML(elem_id="changes")
        with gr.Tab("Attention"):
            sentence = gr.Dropdown(label="Sentence", choices=[], interactive=True, filterable=False, container=False)
            attention = gr.HTML(elem_id="attention", elem_classes="s4-map")
        gr.on(
            [page.load, button.click, text.submit, level.change],
            simplify,
            [text, level],
            [simpler, readability, changes, shown, sentence, attention],
            show_progress_on=simpler,
            trigger_mode="always_last",
            api_visibility="private",
        )
        sentence.input(draw, [shown, sentence], attention, show_progress="hidden", api_visibility="private")
    return page


def serve(page: gr.Blocks, host: str = "127.0.0.1", port: int | None = None, *, share: bool = False) -> str:
    """Start the server in a thread, and give its address.

    Defaults are spelt out, since Gradio takes those left unset from the environment.
    """
    theme = gr.themes.Default(
        primary_hue="blue",
        font=[gr.themes.Font("system-ui"), gr.themes.Font("sans-serif")],
        font_mono=[gr.themes.Font("monospace")],
    ).set(body_text_color_subdued="*neutral_500", body_text_color_subdued_dark="*neutral_400")
    _, local, shared = page.launch(
        server_name=host,
        server_port=port,
        share=share,
        theme=theme,
        css_paths=FOLDER / "style.css",
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
        ssr_mode=False,
        max_file_size=1,  # the page takes no files
        quiet=True,
        prevent_thread_lock=True,
    )
    return shared or local
