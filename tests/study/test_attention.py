from xml.etree import ElementTree

import pytest

from hf_s4.errors import InputError
from hf_s4.model.substitutes import Substitutes
from hf_s4.model.tokens import CPY
from hf_s4.study.attention import attention_map, trace_attention
from hf_s4.study.decoding import decode
from hf_s4.study.heat_map import END, Attention, heat_map, heat_map_page
from hf_s4.study.svg import ORANGE


def elements(svg, name):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}" + name))


def test_cells_show_weights_and_only_copies_are_marked():
    svg = heat_map(Attention("x z", ["x", "y"], [False] * 2, ["x", "z"], [0, -1], [[0.75, 0.25], [0.0, 1.0]]))
    assert [title.text for title in elements(svg, "title")] == ["x ← x: 75%", "x ← y: 25%", "z ← y: 100%"]
    assert len(elements(svg, "circle")) == 1
    assert [text.text for text in elements(svg, "text") if text.get("fill") == ORANGE] == ["z", "generated"]


def test_text_stays_text():
    word = '<b x="1">&\x01'
    attention = Attention(word, [word], [False], [word], [0], [[1.0]])
    assert elements(heat_map(attention), "text")[0].text == word[:-1] + "\ufffd"
    assert "<b " not in heat_map_page(attention)


@pytest.mark.parametrize("extended", [False, True])
def test_the_trace_is_of_the_models_own_output(tiny, extended):
    model, tokenizer = tiny(extended)
    model.decoder.output.bias.data[CPY] = 9
    found = trace_attention(model, tokenizer, "The otter ate Zyrquell.")
    assert found.source == ["The", "otter", "ate", "Zyrquell", ".", END]
    assert found.text == decode(model, tokenizer, ["The otter ate Zyrquell."]).texts[0]
    assert [sum(row) for row in found.weights] == pytest.approx([1] * len(found.output))
    copies = [(word, found.source[at]) for word, at in zip(found.output, found.copied_from, strict=True) if at >= 0]
    assert copies
    assert all(word == origin for word, origin in copies)


def test_a_given_text_is_followed_through_an_offered_substitute(tiny):
    substitutes = Substitutes.from_records([{"hard": "enormous", "simple": "big"}])
    found = trace_attention(*tiny(True, substitutes), "the enormous otter", "the big otter ate")
    assert found.offered == [False, False, True, False, False]
    assert found.copied_from == [0, 2, 3, -1, 4]


@pytest.mark.parametrize(
    ("fields", "text", "message"),
    [({}, " ", "empty"), ({}, "a " * 201, "200 words"), ({"use_attention": False}, "a", "no attention")],
)
def test_what_cannot_be_drawn_is_refused(tiny, fields, text, message):
    with pytest.raises(InputError, match=message):
        attention_map(*tiny(**fields), text)


def test_the_command_writes_svg_or_html(tiny, cli, tmp_path):
    for part in tiny():
        part.save_pretrained(tmp_path / "model")
    command = ("attention", "the otter", "--model", tmp_path / "model")
    status, svg, _ = cli(*command)
    assert (status, elements(svg, "text")[1].text) == (0, "otter")
    assert cli(*command, "--output", tmp_path / "map.html")[0] == 0
    assert svg in (tmp_path / "map.html").read_text(encoding="utf-8")
    status, _, message = cli(*command, "--output", tmp_path / "map.png")
    assert status == 2
    assert ".svg or .html" in message
