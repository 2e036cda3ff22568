import pytest

from hf_s4.text.repair import is_garbled, repair


@pytest.mark.parametrize(
    ("corpus", "english"),
    [
        ("Li -LRB- born 1982 -RRB- does n't play .", "Li (born 1982) doesn't play."),
        ("It 's `` the boys ' club '' , he said ; ` no ' .", "It's \"the boys' club\", he said; 'no'."),
        ("It cost US $ 5 , or 3 % , at 9 km\\/h .", "It cost US$5, or 3%, at 9 km/h."),
        ("Ana ( 1835 -- 1884 ) won -- twice .", "Ana (1835–1884) won – twice."),
        ("Oslo ( ; ] ; born 1950 ) and Bergen ( ) , too .", "Oslo (born 1950) and Bergen, too."),
        ("Ana (Russian:,]; born 1976) skis.", "Ana (born 1976) skis."),
        ("The cafÃ© isnâ€™t open.", "The café isn’t open."),
        ("ZÃ 1\\/4 richâ s lake ( 88 kmÂ ) cost Â # 5 .", "Zürich's lake (88 km²) cost £5."),
        ("Ito -LRB- å ã , ItÅ , born 1950 -RRB- and Abe ( ã ) ran .", "Ito (born 1950) and Abe ran."),
    ],
)
def test_corpus_text(corpus, english):
    assert repair(corpus) == english


@pytest.mark.parametrize(
    "text",
    [
        "“Don’t,” she said – twice. It's 5% of $4.50 (or so).",
        'He wrote "a" and "b" in the \'90s, at the Château, à la carte.',
        "Call f() in .NET with `code` ... or a .22 rifle.\nÅland is near.",
        "",
    ],
)
def test_clean_text_is_unchanged(text):
    assert repair(text) == text
    assert not is_garbled(text)


def test_lost_characters_are_recognised():
    assert is_garbled(repair("The MÄ ori came ."))
