import pytest

spacy = pytest.importorskip("spacy")

from hf_s4.model.substitutes import Substitute, Substitutes  # noqa: E402
from hf_s4.teacher.swaps import Swap, choose_swaps  # noqa: E402

TABLE = Substitutes(
    [
        Substitute("operated", "was operated", "clause-past"),
        Substitute("operated", "ran", "VBD+obj"),
        Substitute("operated", "worked", "VBD-obj"),
        Substitute("constructed", "built", "VBN+obj"),
        Substitute("film", "movie", "noun"),
        Substitute("however ,", "but", "conjunction"),
        Substitute("prior to", "before", "any"),
    ]
)
PARTS = {"NN": "NOUN", "VB": "VERB", "RB": "ADV"}


def swaps(parse):
    """The swaps for a sentence given as word/tag/relation/head."""
    words, tags, deps, heads = zip(*(token.split("/") for token in parse.split()), strict=True)
    doc = spacy.tokens.Doc(
        spacy.vocab.Vocab(),
        words=list(words),
        tags=list(tags),
        pos=[PARTS.get(tag[:2], "X") for tag in tags],
        deps=list(deps),
        heads=[int(head) for head in heads],
    )
    return choose_swaps(doc, TABLE)


@pytest.mark.parametrize(
    ("parse", "expected"),
    [
        ("They/PRP/nsubj/1 operated/VBD/ROOT/1 mills/NNS/dobj/1", ["ran"]),
        ("They/PRP/nsubj/1 operated/VBD/ROOT/1 alone/RB/advmod/1", ["worked"]),
        ("They/PRP/nsubj/1 operated/VBD/ROOT/1 to/TO/aux/3 win/VB/xcomp/1", []),
        ("It/PRP/nsubjpass/2 was/VBD/auxpass/2 constructed/VBN/ROOT/2", ["built"]),
        ("A/DT/det/2 constructed/VBN/amod/2 language/NN/ROOT/2", []),
        ("A/DT/det/1 film/NN/ROOT/1", ["movie"]),
        ("They/PRP/nsubj/1 film/VBP/ROOT/1", []),
        ("A/DT/det/2 film/NN/compound/2 camera/NN/ROOT/2", []),
        ("However/RB/advmod/3 ,/,/punct/3 we/PRP/nsubj/3 won/VBD/ROOT/3", ["but"]),
        ("We/PRP/nsubj/4 ,/,/punct/4 however/RB/advmod/4 ,/,/punct/4 won/VBD/ROOT/4", []),
    ],
)
def test_the_parse_picks_the_option(parse, expected):
    assert [swap.text for swap in swaps(parse)] == expected


def test_a_swap_gives_character_offsets_and_lower_case():
    assert swaps("Prior/RB/ROOT/0 to/IN/prep/0 noon/NN/pobj/1") == [Swap(0, 8, "before")]
