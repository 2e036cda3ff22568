import pytest

from hf_s4.text.overlap import NearCopies

HELD_OUT = NearCopies(["The old café (built in 1902) doesn’t open on Sundays or on public holidays.", "Go home.", ""])


@pytest.mark.parametrize(
    "sentence",
    [
        "the old cafe -LRB- built in 1902 -RRB- does n't open on sundays or on public holidays .",
        "The old café (built in 1903) doesn't open on Sundays or public holidays.",
        "The old café (built in 1902) doesn't open on Sundays or on public holidays, but the new one across the "
        "river stays open all year and serves lunch to anyone who asks for it.",
        "The old café (built in 1902) doesn't open.",
        "GO HOME",
    ],
)
def test_copies(sentence):
    assert sentence in HELD_OUT


@pytest.mark.parametrize("sentence", ["The bank is shut on Sundays or on request.", "Go home now, Tom.", "", "..."])
def test_others(sentence):
    assert sentence not in HELD_OUT
