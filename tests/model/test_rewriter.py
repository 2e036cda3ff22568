"""The rewriter with the bundled checkpoint."""

import math
from pathlib import Path

import pytest
from transformers import GenerationConfig

from hf_s4.checkpoints import load_checkpoint
from hf_s4.model import rewriter as rewriter_module
from hf_s4.model.greedy import Hypothesis
from hf_s4.model.rewrite import LEVELS, Fact
from hf_s4.model.rewriter import Rewriter
from hf_s4.model.tokens import EOS
from hf_s4.scoring import bleu, edit_distance, flesch, sari
from hf_s4.text.files import read_lines

PROSE = [
    "The council purchased the mill in 1987, and it subsequently became a museum.",
    "However, the harbour (built in 1802) is primarily used by fishing boats, which arrive at dawn.",
    "Marta Ilves, a retired teacher, resides in Tartu.",
    "The storm destroyed numerous homes in the valley, leaving the roads impassable for several weeks.",
    "Patients frequently require assistance; many of them do not ask for it.",
]


@pytest.fixture(scope="module")
def rewriter():
    return Rewriter(*load_checkpoint())


def texts(rewriter, sentences, **options):
    return [rewrite.text for rewrite in rewriter.rewrite(sentences, **options)]


@pytest.mark.parametrize("level", LEVELS)
def test_what_is_already_simple_or_no_english_comes_back_as_it_was(rewriter, level):
    sentences = ["Zyrquell thanked Obafemwa.", "4071", "Take 2.5 mg, not 25.", "Owls hunt at night.", "", "  ", "🦉 🌙",
                 "Οι κουκουβάγιες κυνηγούν τη νύχτα.", "Owls  hunt\u00a0at night. ", "<cpy> <unk>"]  # fmt: skip
    assert texts(rewriter, sentences, level=level) == sentences


def test_hard_sentences_get_simpler_and_keep_their_names(rewriter):
    simple = texts(rewriter, [*PROSE, "McZyrquell purchased approximately 40 plums."])
    assert simple[-1] == "McZyrquell bought about 40 plums."
    assert flesch(simple[:-1]).score > flesch(PROSE).score + 10


def test_a_sentence_is_the_same_alone_and_among_others(rewriter):
    assert texts(rewriter, PROSE) == [texts(rewriter, [sentence])[0] for sentence in PROSE]


def test_the_fast_path_gives_the_text_of_generate(rewriter, monkeypatch):
    fast = texts(rewriter, PROSE)
    never_blocks = GenerationConfig(**{**rewriter.model.generation_config.to_diff_dict(), "no_repeat_ngram_size": 500})
    monkeypatch.setattr(rewriter.model, "generation_config", never_blocks)
    monkeypatch.setattr(rewriter_module, "greedy", None)
    assert texts(rewriter, PROSE) == fast


def test_light_drops_no_fact_and_the_others_list_what_they_drop(rewriter):
    assert not any(rewrite.dropped for rewrite in rewriter.rewrite(PROSE, level="light"))
    strong = rewriter.rewrite(PROSE[1:2], level="strong")[0]
    assert "1802" not in strong.text
    assert Fact("number", "1802") in strong.dropped


def test_every_part_of_a_140_word_sentence_is_handled(rewriter):
    lines = read_lines(Path(__file__).parents[2] / "benchmarks" / "prose" / "abstracts.txt")[:7]
    sentence = "; ".join(line.rstrip(".") for line in lines) + "."
    assert len(sentence.split()) >= 140
    rewrite = rewriter.rewrite([sentence])[0]
    assert "parts" in rewrite.notice
    assert rewrite.text.count(";") == sentence.count(";")
    assert "high blood pressure" in rewrite.text
    assert "most of them had" in rewrite.text
    assert rewrite.text.endswith("quality of each study.")


def test_a_long_sentence_of_near_identical_clauses_loses_none(rewriter):
    sentence = "; ".join(f"farmer {n} purchased approximately ten sheep there" for n in range(20)) + "."
    rewrite = rewriter.rewrite([sentence])[0]
    assert rewrite.source == sentence
    assert all(f"farmer {n} " in rewrite.text for n in range(20))
    assert rewrite.text.endswith("ten sheep there.")


@pytest.mark.parametrize("ending", ["", ":", ";", ".\n"])
def test_margins_and_endings_are_kept(rewriter, ending):
    assert texts(rewriter, [f"  we purchased the tickets{ending}"]) == [f"  we bought the tickets{ending}"]


def test_a_refused_candidate_gives_way_to_the_next_and_last_to_the_source(rewriter, monkeypatch):
    source = "Owls do not hunt by day."
    ids = [token.id for token in rewriter.tokenizer.to_tokens(source)] + [EOS]

    def copying(positions, probability=1.0):
        return Hypothesis([ids[at] for at in positions], positions, math.log(probability))

    def rewrite(script, **options):
        script = iter(script)
        monkeypatch.setattr(rewriter_module, "greedy", lambda *_: [next(script)])
        return rewriter.rewrite([source], **options)[0]

    flipped, shorter = copying([0, 1, 3, 4, 5, 6, 7]), [0, 1, 2, 3, 6, 7]
    second = rewrite([flipped, copying(shorter)])
    assert (second.text, len(second.refused)) == ("Owls do not hunt.", 1)
    monkeypatch.setattr(rewriter.config, "levels", {"medium": rewriter.config.candidates()[:1] * 3})
    monkeypatch.setattr(rewriter.config, "min_confidence", 0.5)
    last = rewrite([flipped, copying([0, 1, 2]), copying(shorter, 0.1)])
    assert last.text == source
    assert [reason.split()[0] for reason in last.refused] == ["drops", "never", "the"]
    assert rewrite([flipped], guard=False).text == "Owls do hunt by day."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "max"}, "unknown level"),
        ({"controls": {"tone": 1}}, "tone"),
        ({"controls": {"trim": math.nan}}, "finite"),
    ],
)
def test_bad_options_are_named(rewriter, options, message):
    with pytest.raises(ValueError, match=message):
        rewriter.rewrite(PROSE, **options)


def test_on_asset_the_levels_are_ordered_and_medium_scores_well(rewriter, shared_data):
    sources = read_lines(shared_data / "asset" / "asset.valid.orig")[::5]
    columns = [read_lines(shared_data / "asset" / f"asset.valid.simp.{n}")[::5] for n in range(10)]
    references = [list(row) for row in zip(*columns, strict=True)]
    light, medium, strong = outputs = [texts(rewriter, sources, level=level) for level in LEVELS]
    assert flesch(sources).score < flesch(light).score < flesch(medium).score < flesch(strong).score
    distances = [edit_distance(sources, output).score for output in outputs]
    assert distances == sorted(set(distances))
    assert sari(sources, medium, references).score >= 38  # a floor for this fifth of the set
    assert bleu(medium, references).score >= 72
