import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hf_s4.simplifier import Simplifier, blocks
from hf_s4.simplifier.wrapping import wrap

# In these samples every `utilise` is prose and must change, and every `commenced` must not.
NOT_PROSE = [
    "# It commenced.",
    "It commenced.\n===",
    "```\nIt commenced.\n\nIt commenced.\n```",
    "## Code\n\n    It commenced here as well.",
    "| It commenced. | b |\n|---|---|\n| c | It commenced. |",
    "+---------------+\n| It commenced. |\n+---------------+",
    "Name        It commenced.\nOther       It commenced.",
    "<div>\nIt commenced.\n</div>",
    "<!--\n\nIt commenced.\n\n-->",
    '[commenced]: https://example.org/commenced "It commenced."',
    "$$\nIt commenced.\n$$",
    "***",
]
PROSE = [
    "We utilise it.  They utilise it too.",
    "We utilise it.\nThey utilise it.\nAll of us utilise it.",
    "- We utilise it.\n  1. We utilise it.\n- [x] We utilise it",
    "> [!NOTE]\n> We utilise it.\n>\n> > We utilise it.",
    "• We utilise it\n• we utilise it\n(a) we utilise it.",
    "We utilise **what commenced**, _commenced_ and ~~commenced~~ things.",
    "We utilise [it commenced. Then](<a b> 'commenced'), ![commenced](a_(b).png) and [commenced][x].",
    "We utilise `` a ` commenced. B `` and <b>commenced</b> &amp; $commenced$ \\* {{ commenced }}.",
    "**It commenced:** we utilise it.[^1] We utilise it.\n\n[^1]: We utilise it.",
    "*We utilise it every single day. They utilise it too.*",
    "We utilise it,  \nand we utilise it,\\\nand we utilise it.",
    "We utilise \ue0000\ue001 and \ue001.",
    'We utilise it: "Go on. It commenced. It commenced," he said. We utilise 5" nails. We utilise it.',
    "He said: ‘Go on. It commenced. Don’t stop.’ We utilise it.",
    "How it commenced\nThey utilise the long first line of a text that has a title right above it.",
]
DOCUMENTS = st.builds(
    lambda front, parts, end: (front + "\n\n".join(parts) + "\n").replace("\n", end),
    st.sampled_from(["", "---\ntitle: It commenced.\n\nb: It commenced.\n---\n", "+++\na = 'It commenced.'\n+++\n"]),
    st.lists(st.sampled_from(NOT_PROSE + PROSE), max_size=8),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
SCRAPS = [
    *'*_`[]()<>"“”\\#-|$ \t\n\r\xa0\x0c\ue000',
    "\n\n",
    "    ",
    "1. ",
    "> ",
    "- ",
    "Word",
    " word",
    ". ",
    "```",
    "**",
]
JUMBLES = st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join)


@pytest.mark.parametrize("text", NOT_PROSE + PROSE)
def test_prose_changes_and_nothing_else(rewriter, text):
    assert Simplifier()(text) == text.replace("utilise", "use")


@given(DOCUMENTS, st.sampled_from([70, 200, 10**6]))
def test_what_is_not_prose_is_untouched(simplifier_with, document, window):
    simplifier = simplifier_with(lambda it: it.replace("utilise", "use").replace("commenced", "began"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_WINDOW_CHARACTERS", window)
        assert simplifier(document) == document.replace("utilise", "use")


@given(DOCUMENTS | JUMBLES | st.text(), st.booleans())
def test_an_identity_model_gives_the_document_back(simplifier_with, document, lines):
    assert simplifier_with(lambda it: it)(document, lines=lines) == document


@given(JUMBLES)
def test_lines_come_back_one_for_one(simplifier_with, document):
    result = simplifier_with(lambda it: it.replace("word", "two\nwords"))(document, lines=True)
    assert re.findall("[\r\n]", result) == re.findall("[\r\n]", document)


def test_wrapped_text_is_joined_and_wrapped_again(rewriter):
    before = "> - We must finish ASAP, for Dr.\r\n>   Okoye will utilise the new\r\n>   room. Then we rest.\r\n"
    assert Simplifier()(before).split("\r\n") == [
        "> - We must finish as soon as it",
        ">   can possibly be done, for",
        ">   Dr. Okoye will use the new",
        ">   room. Then we rest.",
        "",
    ]
    assert rewriter.seen[0] == "We must finish ASAP, for Dr. Okoye will utilise the new room."


@pytest.mark.parametrize(
    "text",
    [
        "owls utilise the night to hunt for mice\nbats utilise the night to hunt for moths\n",
        "Owls utilise the night to hunt mice.\nBats utilise the night to hunt moths\nCats hunt.\nDogs sleep.\n",
        "Dr. Li will utilise the big old hall.\nMs. Wu will utilise the big new hall.\n",
    ],
)
def test_a_sentence_a_line_stays_so(rewriter, text):
    assert Simplifier()(text).count("\n") == text.count("\n")
    assert set(rewriter.seen) <= set(text.splitlines())


def test_an_unchanged_paragraph_keeps_its_ragged_lines(rewriter):
    ragged = "This line is long enough to set a width,\nand this\nis short.\n\n"
    assert Simplifier()(ragged + "We utilise it.") == ragged + "We use it."


def test_code_that_spans_lines_keeps_its_line_end(rewriter):
    assert "`git\n  status`" in Simplifier()("- We utilise the command `git\n  status` every day.")


@given(st.lists(st.sampled_from(["word", "-", "1.", "#", ">", "+", "===", "<div>", "`a b`", "a"]), max_size=25))
def test_wrapping_makes_no_new_structure(words):
    document = f"- We utilise it and the\n  rest {'x' * 12}\n"
    lines = next(block for block in blocks.read_blocks(document.splitlines(True)) if not isinstance(block, str)).lines
    result = wrap(" ".join(["Start", *words]), lines)
    assert [token.type for token in MarkdownIt().parse(result)] == [
        token.type for token in MarkdownIt().parse(document)
    ]
    assert result.split() == ["-", "Start", *" ".join(words).split()]


def test_indented_paragraphs(rewriter):
    book = "    We utilise the first line of\na paragraph to indent it.\n"
    assert "".join(Simplifier()(book).split()) == "".join(book.replace("utilise", "use").split())
    tabbed = ["\tWe utilise a tab to indent.\n", "\n", "Code:\n", "\n", "\tutilise(x)\n"]
    text = "".join(part.text for part in Simplifier().stream(tabbed, plain=True))
    assert text == "\tWe use a tab to indent.\n\nCode:\n\n\tutilise(x)\n"


def test_a_defined_label_is_a_link(rewriter):
    assert Simplifier()("We utilise [utilise].\n\n[utilise]: /a\n") == "We use [utilise].\n\n[utilise]: /a\n"


@pytest.mark.parametrize(
    "damage",
    [
        lambda it: it.replace("\ue0000\ue001", "it"),
        lambda it: it + " \ue0000\ue001",
        lambda it: it + " \ue0009\ue001",
        lambda it: it.replace("\ue001 ", "\ue001"),
        lambda it: it.replace("example.org", "example.com"),
        lambda it: it.replace("See", "*See*"),
        lambda it: "- " + it,
        lambda it: "",
    ],
)
def test_a_rewrite_that_damages_markup_gives_way(simplifier_with, damage):
    source = "See _this_ at https://example.org/a now."
    (rewrite,) = simplifier_with(damage).rewrites(source)
    assert rewrite.text == simplifier_with(damage)(source) == source
    assert "markup" in rewrite.refused[-1]
