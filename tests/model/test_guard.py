import pytest

from hf_s4.model.batching import ended
from hf_s4.model.edits import Edit, Original
from hf_s4.model.guard import refusal
from hf_s4.model.rewrite import Fact
from hf_s4.model.substitutes import Substitute, Substitutes
from hf_s4.model.tokenization_s4 import S4Tokenizer
from hf_s4.model.tokens import written_tokens
from hf_s4.model.words import fold

TOKENIZER = S4Tokenizer(
    words=[".", ",", "it", "he", "is", "was", "not", "7", "Oslo", "the", "take", "we", "if", "however", "a", "people"],
    substitutes=Substitutes([Substitute("comprises", "is made of", "VBZ")]),
)
VERBS = {"is", "was", "left", "take", "did", "may", "said", "paid", "ran", "comprises", "rains", "stay", "won"}


def edit_of(source, output):
    """The edit that turns one text into the other, with a tagger that knows a few verbs."""
    tokens = ended(TOKENIZER.to_tokens(source))
    labels = [{"finite", "main"} if fold(TOKENIZER.spell(token)) in VERBS else set() for token in tokens]
    original = Original(tokens, TOKENIZER.spell, labels)
    target = ended(TOKENIZER.to_tokens(output, offers=False))
    identities = [token.identity for token in tokens]
    places = [identities.index(token.identity) if token.identity in identities else -1 for token in target]
    words = [token.id for token in target]
    positions = original.locate(words, places)
    positions = [
        place if at < 0 and word == 1 else at for at, place, word in zip(positions, places, words, strict=True)
    ]
    return Edit(original, written_tokens(tokens, words, positions), positions[:-1])


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("Ana Ruiz left early, and we ran home.", "Ana Ruiz left early. We ran home."),
        ("Ana Ruiz, a cook, left early.", "Ana Ruiz is a cook. Ana Ruiz left early."),
        ("The set comprises 12 parts.", "The set is made of 12 parts."),
        ("In May, we left town.", "We left town in May."),
        ("The cook, who won gold, left town.", "The cook won gold. The cook left town."),
        ("However, it was not cold.", "It was not cold."),
        ("It was not cold, and we ran home.", "It was not cold. We ran home."),
        ("The town (built in 1802) is small.", "The town is small."),
    ],
)
def test_a_sound_rewrite_passes(source, output):
    assert refusal(edit_of(source, output), keep_facts=False) is None


@pytest.mark.parametrize(
    ("source", "output", "reason"),
    [
        ("We paid for it.", "We paid 7 for it.", "invents the number '7'"),
        ("We left town.", "We left Oslo.", "invents the name 'Oslo'"),
        ("It is cold.", "It is not cold.", "invents the negation"),
        ("It is not cold.", "It is cold.", "drops the negation"),
        ("It isn't cold, we said.", "It cold, we said.", "drops the negation"),
        ("Take 2.5 mg, not 25.", "Take 2.5 mg.", "drops the negation"),
        ("He did not stay home and take tea.", "He did not stay home. He take tea.", "parts the negation"),
        ("We paid 3 million euros.", "We paid 3 euros.", "changes the number '3 million'"),
        ("We paid more than 30 euros.", "We paid 30 euros.", "changes the number '30'"),
        ("Take 5 mg of salt.", "Take 5 of salt.", "changes the number '5'"),
        ("We left New York today.", "We left York today.", "changes the name 'New York'"),
        ("We stay home if it rains.", "We stay home.", "drops the condition"),
        ("If it rains, we stay home and we take tea.", "If it rains, we stay home. We take tea.", "depends on 'if'"),
        ("He allegedly left town.", "He left town.", "drops the qualifier"),
        ("We left the the town.", "We left town town.", "repeats itself"),
        ("We left town, people said.", "We left town. We left town.", "repeats a sentence"),
        ("The set comprises parts.", "The set is made parts.", "garbles the substitute"),
        ("We left notes (see https://a.org/x) there.", "We left notes there.", "a link"),
        ('He said "a very big dog" twice.', 'He said "a big dog" twice.', "alters a quotation"),
        ("We left (for good) today.", "We left (for good today.", "unpaired"),
        ("The old cook left town.", "The old cook.", "loses the main verb"),
        ("We left town, a small place.", "We left town. A small place.", "has no verb"),
        ("We left town and ran home.", "We left town. Ran home.", "has no subject"),
        ("We left town, which is small.", "We left town. We is small.", "disagree"),
        ("We may have left town.", "We may left town.", "loses the verb 'have'"),
        ("The cook, who won gold, left town.", "The cook won gold, left town.", "two clauses"),
        ("In May, we left town and ran home.", "We left town and ran home in May.", "another clause"),
        ("We left town for the coast.", "We left town for the.", "mid-phrase"),
        ("We left town and ran home.", "We left town. He ran home.", "turns 'we' into"),
        ("We left town for well over six whole months.", "We left town for months.", "middle of a phrase"),
        ("We stay unless it rains all day and night long.", "We stay unless it rains.", "part of the condition"),
        ("You take the form, with a copy of it.", "You take the form.", "part of an instruction"),
        ("We paid for tea, milk, and cake.", "We paid for tea and cake.", "an item of a list"),
        ("After we left town, the old cook won gold.", "After we left town.", "a clause that is no aside"),
    ],
)
def test_a_faulty_rewrite_is_refused(source, output, reason):
    assert reason in refusal(edit_of(source, output), keep_facts=False)


def test_dropped_facts_are_listed_and_light_refuses_them():
    edit = edit_of("The town (built in 1802 by Ana Ruiz) is small.", "The town is small.")
    assert edit.lost_facts() == [Fact("number", "1802"), Fact("name", "Ana Ruiz")]
    assert refusal(edit, keep_facts=True) == "drops the number '1802'"
