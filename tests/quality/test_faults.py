import pytest

from hf_s4.quality import load_estimator
from hf_s4.quality.faults import find_faults


def faults(source, prediction):
    fluency = load_estimator().inspector.fluency
    return find_faults(fluency.read(source), fluency.read(prediction))


@pytest.mark.parametrize(
    ("source", "prediction", "fault"),
    [
        ("Take 2.5 mg a day.", "Take 25 mg a day.", "the number 25 is not in the source"),
        ("It has nine planes.", "It has seven planes.", "the number seven is not in the source"),
        ("It cost 3 million dollars.", "It cost 3 billion dollars.", "the number billion is not in the source"),
        ("Take 2.5 mg, not 25.", "Take 25 mg, not 2.5.", "25 stands where the source has 2.5"),
        ("Alice defeated Robert.", "Robert defeated Alice.", "Robert stands where the source has Alice"),
        ("He was born in France.", "He was born in Spain.", "Spain stands where the source has France"),
        ("The drug is safe.", "The drug is not safe.", "a negation was added"),
        ("She purchased the house.", "She didn't buy the house.", "a negation was added"),
        ("The drug is not safe.", "The drug is safe.", "a negation was lost"),
        ("He did not go home.", "He went home.", "a negation was lost"),
        ("Prices increased last year.", "Prices fell last year.", '"increased" became "fell"'),
        ("The water is unsafe to drink.", "The water is safe to drink.", '"unsafe" became "safe"'),
    ],
)
def test_changed_facts_are_named(source, prediction, fault):
    assert fault in faults(source, prediction)


@pytest.mark.parametrize(
    ("source", "prediction"),
    [
        ("Fifteen huts burned in the twentieth century.", "15 huts burned in the 20th century."),
        ("It has 2,000,000 readers and twenty-five writers.", "It has 2 million readers and 25 writers."),
        ("The town has 51,500 people.", "The town has about 50,000 people."),
        ("She was unable to attend.", "She could not come."),
        ("Smoking is prohibited.", "Smoking is not allowed."),
        ("He did not pass the test.", "He failed the test."),
        ("The house is not large.", "The house is small."),
        ("The plan, which was not popular, passed in May.", "The plan passed in May."),
        ("It is not only cheap but also fast.", "It is cheap and fast."),
        ("Robert was defeated by Alice.", "Alice defeated Robert."),
        ("She visited Paris and Rome.", "She visited Rome and Paris."),
        ("He moved to the United States in May.", "He moved to the US in May."),
    ],
)
def test_faithful_rewordings_pass(source, prediction):
    assert faults(source, prediction) == []
