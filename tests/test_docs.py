"""The Python examples of the README and the manual run, and their relative links lead somewhere.

A page's examples run in order and share their names. `<!-- not run: why -->` on the line before one leaves it out.
"""

import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CARDS = [
    *ROOT.glob("model_card.md"),
    *sorted(ROOT.glob("metrics/*/*.md")),
    *sorted(ROOT.glob("dataset_scripts/*/*.md")),
]
SENTENCES = "The committee subsequently approved the proposal.\n\nOwls hunt at night.\n"
VECTORS = "otter 0.1 0.2\nfish 0.3 0.4\n"


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    """Each is padded to its place in the page, so that a traceback shows the right lines."""
    found = blocks(page)
    return [
        "\n" * (block.map[0] + 1) + block.content
        for before, block in zip([found[0], *found], found, strict=False)
        if block.type == "fence" and block.info == "python" and not before.content.startswith("<!-- not run:")
    ]


def anchors(page):
    found = blocks(page)
    headings = [found[at + 1].content for at, block in enumerate(found) if block.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """An empty working folder, with the libraries' caches inside it and their network use off."""
    import datasets
    import evaluate
    import huggingface_hub
    from accelerate import PartialState
    from transformers import dynamic_module_utils

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(evaluate.config, "HF_EVALUATE_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(dynamic_module_utils, "HF_MODULES_CACHE", str(tmp_path.parent / "modules"))
    yield
    PartialState._reset_state()


def supply_files(code):
    """Small files under the names that the examples use."""
    Path("sentences.txt").write_text(SENTENCES, encoding="utf-8")
    shutil.copytree(ROOT / "metrics", "metrics")
    shutil.copytree(ROOT / "tests" / "samples" / "dataset-1", "pairs")
    for level, verb in (("advanced", "reside"), ("elementary", "live")):
        Path("OneStopEnglishCorpus", level).mkdir(parents=True)
        Path("OneStopEnglishCorpus", level, "otters.txt").write_text(f"Otters {verb} in burrows near slow rivers.\n")
    for name in re.findall(r'"(glove[\w.]*\.zip)"', code):
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("glove.txt", VECTORS)
    if '"s4-model"' in code:
        from hf_s4.publishing import export_model

        export_model("s4-model")


@pytest.mark.parametrize("page", list(filter(examples, MANUAL)), ids=name_of)
def test_the_examples_run(page, offline):
    supply_files("".join(examples(page)))
    names = {"__name__": "__main__"}
    for code in examples(page):
        exec(compile(code, page, "exec"), names)


@pytest.mark.parametrize("page", MANUAL + CARDS, ids=name_of)
def test_relative_links_lead_to_a_file_and_a_heading(page):
    inline = (child for block in blocks(page) for child in block.children or ())
    dead = []
    for link in filter(None, (each.attrs.get("href") or each.attrs.get("src") for each in inline)):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if not parts.scheme and (
            not target.exists() or (parts.fragment and target.suffix == ".md" and parts.fragment not in anchors(target))
        ):
            dead.append(link)
    assert dead == []
