import itertools

import pytest

import hf_s4
from hf_s4 import InputError
from hf_s4.model.rewrite import Fact, Rewrite
from hf_s4.simplifier import api


def test_the_same_shape_comes_back(rewriter):
    assert hf_s4.simplify("We utilise it.") == "We use it."
    texts = ["We utilise it. It commenced.", "", " \n", "🦉🦉", "Γειά σου.", "4071", "\ufeff# We utilise it."]
    assert hf_s4.simplify(texts) == ["We use it. It began.", *texts[1:]]
    assert hf_s4.simplify([]) == []
    assert hf_s4.simplify(iter(["We utilise it"])) == ["We use it"]


def test_plain_sentences_reach_the_model_as_they_stand(rewriter):
    sentences = [
        "Take 2.5 mg [sic], not 25 * 2.",
        "Mail a_b_c@example.org or see https://example.org/_a_/*b*.",
        "Oh  no.",
    ]
    hf_s4.simplify(" ".join(sentences))
    assert rewriter.seen == sentences


def test_lines_are_neither_split_nor_joined(rewriter):
    assert (
        hf_s4.simplify("We utilise it. Go\n\n  on `utilise` \r\n", lines=True) == "We use it. Go\n\n  on `utilise` \r\n"
    )
    assert rewriter.seen == ["We utilise it. Go", "on \ue0000\ue001"]


def test_rewrites_show_markup_not_placeholders(rewriter):
    assert hf_s4.Simplifier().rewrites("# Title\n\nIt commenced **here** in 1990.") == [
        Rewrite("It commenced **here** in 1990.", "It began **here**.", (Fact("number", "1990"),))
    ]


def test_the_bundled_model_is_loaded_once(rewriter, monkeypatch):
    hf_s4.simplify("One.")
    monkeypatch.setattr(api, "_load", None)
    assert hf_s4.simplify("We utilise it.", "strong", controls={"length": 0.8}, guard=False) == "We use it."
    assert rewriter.settings == ("strong", {"length": 0.8}, False)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, {}, "not NoneType"),
        (b"Go.", {}, "not bytes"),
        (["Go.", 3], {}, "item 1 is int"),
        ("Go.", {"level": "heavy"}, "unknown level 'heavy'"),
        ("Go.", {"controls": {"length": float("nan")}}, "must be a number"),
    ],
)
def test_mistakes_are_caught_before_loading(monkeypatch, text, options, cause):
    monkeypatch.setattr(api, "_load", None)
    with pytest.raises(InputError, match=cause):
        hf_s4.simplify(text, **options)


@pytest.mark.parametrize("line", ["We utilise it.\n", "- We utilise it.\n", "We utilise it.\n\n"])
def test_an_endless_document_streams(rewriter, monkeypatch, line):
    monkeypatch.setattr("hf_s4.simplifier.blocks._WINDOW_CHARACTERS", 500)
    parts = hf_s4.Simplifier().stream(itertools.cycle(line.splitlines(keepends=True)))
    assert "".join(part.text for part in itertools.islice(parts, 200)).startswith(line.replace("utilise", "use") * 90)
