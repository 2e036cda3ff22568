import pytest

pytest.importorskip("spacy")
pytest.importorskip("lemminflect")

from hf_s4.teacher.rewriting import Policy, rewrite
from hf_s4.teacher.swaps import Swap
from hf_s4.teacher.syntax import Parse

SPLITS = {
    "The ferry sailed at noon, but the crew went home.": "The ferry sailed at noon. But the crew went home.",
    "The ferry sailed at noon; the crew went home.": "The ferry sailed at noon. The crew went home.",
    "She studied law in Oslo and worked as a judge.": "She studied law in Oslo. She worked as a judge.",
    "Maria Lind studied law in Oslo and worked as a judge.": (
        "Maria Lind studied law in Oslo. Maria Lind worked as a judge."
    ),
    "The bridge was built in 1920 and was closed in 1987.": "The bridge was built in 1920. It was closed in 1987.",
    "The nurses checked the charts and called the doctor.": "The nurses checked the charts. They called the doctor.",
    "Although the road was icy, the driver kept his speed.": "The road was icy. But the driver kept his speed.",
    "The storm closed the port, which caused long delays.": "The storm closed the port. This caused long delays.",
    "The mayor, who grew up in Bergen, opened the school.": "The mayor grew up in Bergen. The mayor opened the school.",
    "Maria Lind, a retired judge, wrote the report.": "Maria Lind was a retired judge. Maria Lind wrote the report.",
    "She moved to Bergen, where she taught music.": "She moved to Bergen. There, she taught music.",
    "The river burst its banks, causing heavy damage to the town.": (
        "The river burst its banks. This caused heavy damage to the town."
    ),
    "Quillon is a board game that teaches children to count.": "Quillon is a board game. It teaches children to count.",
    "Born in Bergen, Maria Lind studied law.": "Maria Lind was born in Bergen. Maria Lind studied law.",
    "The zoo keeps many birds, including owls and parrots.": (
        "The zoo keeps many birds. These include owls and parrots."
    ),
    "Some people liked the plan, but the mayor rejected it.": "Some people liked the plan. But the mayor rejected it.",
    "The mayor did not come, because the roads to the town were closed.": (
        "The mayor did not come. This was because the roads to the town were closed."
    ),
    "In 1990, she moved to Bergen.": "She moved to Bergen in 1990.",
    "They passed a law which bans fireworks.": "They passed a law that bans fireworks.",
}


def rewritten(parses, sentence, split, trim, swaps=()):
    return rewrite(Parse(parses[sentence]), Policy(split, trim), list(swaps)).text


@pytest.mark.parametrize(("sentence", "expected"), SPLITS.items())
def test_splits(parses, sentence, expected):
    assert rewritten(parses, sentence, 1, 0) == expected


def test_the_empty_policy_changes_nothing(parses):
    assert [rewritten(parses, sentence, 0, 0) for sentence in parses] == list(parses)


@pytest.mark.parametrize(
    "sentence",
    [
        "He said that the ferry sailed and the crew went home.",
        "He put the cup, which she made for him last year, into the box.",
        "She has lived in Oslo, since the war ended in her own country.",
    ],
)
def test_no_split_in_reported_speech_before_a_complement_or_at_a_temporal_since(parses, sentence):
    assert rewritten(parses, sentence, 1, 0) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "If the pain returns, the nurse calls a doctor and the patient rests.",
        "She did not study law or work as a judge.",
        "Some people liked the plan and voted for the mayor.",
        "In children, the drug lowers fever and causes mild rashes.",
        '"The ferry sailed at noon, and the crew went home," she said.',
        "Did the ferry leave at noon, and did the bus arrive late?",
        "The tower (not the church) stands on a hill.",
        "The tower (see https://example.org/tower) stands on a hill.",
        "Take two tablets (with food) every morning.",
        "Patients receive 20 mg (one small spoon) at night.",
        "The drug is not very effective.",
        "He allegedly stole nearly all the money.",
        "She was the first woman to win the race in 1990.",
    ],
)
def test_the_strongest_policy_leaves_alone(parses, sentence):
    assert rewritten(parses, sentence, 1, 3) == sentence


@pytest.mark.parametrize(
    ("sentence", "level", "expected"),
    [
        ("In fact, it was a very old house.", 1, "It was an old house."),
        ("The tower (built in 1920) stands on a hill.", 2, "The tower stands on a hill."),
        ("The owl, also known as the night bird, hunts mice.", 2, "The owl hunts mice."),
        ("A quay, or wharf, is a platform beside the water.", 2, "A quay is a platform beside the water."),
        ("She had a long illness, from which she recovered in a year.", 2, "She had an illness."),
        ("Maria Lind, a retired judge, wrote the report.", 2, "Maria Lind wrote the report."),
        ("The zoo keeps many birds, including owls and parrots.", 2, "The zoo keeps many birds."),
        ("The mayor, who grew up in Bergen, opened the school.", 3, "The mayor opened the school."),
        ("She founded the company in 1990.", 3, "She founded the company."),
    ],
)
def test_each_trim_starts_at_its_level(parses, sentence, level, expected):
    assert rewritten(parses, sentence, 0, level - 1) == sentence
    assert rewritten(parses, sentence, 0, level) == expected


def test_a_swap_mends_the_article(parses):
    assert rewritten(parses, "She bought a vehicle.", 0, 0, [Swap(13, 20, "auto")]) == "She bought an auto."


def test_a_swap_that_opens_a_new_sentence_takes_a_capital(parses):
    sentence = "The ferry sailed at noon; the crew went home."
    swap = Swap(sentence.index("the crew"), sentence.index(" went"), "sailors")
    assert rewritten(parses, sentence, 1, 0, [swap]) == "The ferry sailed at noon. Sailors went home."
