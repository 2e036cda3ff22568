import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hf_s4.errors import InputError
from hf_s4.quality import estimate_quality, quality
from hf_s4.quality.storage import BUNDLED

BRIDGE = "The bridge, which was constructed in 1932, carries 4,000 vehicles a day and requires frequent repairs."
PILLS = "Patients should not consume alcohol while they are taking this medication."


def rate(source, prediction):
    return estimate_quality([source], [prediction])[0]


@pytest.mark.parametrize(
    ("source", "prediction"),
    [
        (BRIDGE, "The bridge was built in 1932. It carries 4,000 vehicles a day and needs frequent repairs."),
        (BRIDGE, "The bridge carries 4,000 vehicles a day and needs frequent repairs."),
        (PILLS, "Patients should not drink alcohol while they are taking this medicine."),
        ("The otter (Lutra lutra) is found in rivers across Europe.", "The otter is found in rivers across Europe."),
    ],
)
def test_clean_simplifications_score_well(source, prediction):
    estimate = rate(source, prediction)
    assert (estimate.grammaticality.label, estimate.overall.label, estimate.faults) == ("good", "good", ())


@pytest.mark.parametrize(
    ("source", "prediction", "criterion"),
    [
        (BRIDGE, "Vehicles the in carries repairs bridge a which and 1932 frequent.", "grammaticality"),
        (BRIDGE, "The bridge, which was constructed in the.", "grammaticality"),
        (BRIDGE, "The bridge carries the bridge carries the bridge carries.", "grammaticality"),
        (BRIDGE, "", "meaning"),
        (BRIDGE, "...", "meaning"),
        (BRIDGE, "The bridge was built in 1923. It carries 4,000 vehicles a day.", "meaning"),
        (BRIDGE, "My sister likes green apples.", "meaning"),
        (PILLS, "Patients should drink alcohol while they are taking this medicine.", "meaning"),
    ],
)
def test_damaged_outputs_score_badly(source, prediction, criterion):
    estimate = rate(source, prediction)
    assert (estimate.ratings[criterion].label, estimate.overall.label) == ("bad", "bad")
    assert estimate.faults


def test_lower_cased_tokenised_output_is_rated_like_ordinary_text():
    source = "In 1932, Maria Lopez's firm (based in Lima) didn't construct the bridge."
    ordinary = rate(source, "In 1932, Maria Lopez's firm didn't build the bridge.")
    assert rate(source, "in 1932 , maria lopez 's firm did n't build the bridge .") == ordinary


def test_the_metric_averages_the_estimates():
    predictions = ["The bridge needs frequent repairs.", ""]
    result = quality([BRIDGE, BRIDGE], predictions).to_dict()
    assert result["scores"] == [rate(BRIDGE, text).overall.score for text in predictions]
    assert result["quality"] == pytest.approx(result["scores"][0] / 2)
    assert result["estimates"][1]["meaning"] == {"label": "bad", "score": 0}
    assert "estimator:" in result["signature"]


def test_unequal_counts():
    with pytest.raises(InputError, match="2 in sources but 1 in predictions"):
        estimate_quality(["a", "b"], ["a"])


TRICKY = "not n't no Ada Bo 3 three 1,5 million . , ( ) - is and about U.S. ß İ ' unsafe safe"
TEXT = st.text(max_size=20) | st.lists(st.sampled_from(TRICKY.split())).map(" ".join)


@settings(max_examples=150)
@given(TEXT, TEXT)
def test_any_text_gets_scores_between_0_and_1(source, prediction):
    assert all(0 <= rating.score <= 1 for rating in rate(source, prediction).ratings.values())


def test_the_bundled_estimator_is_small():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 8_000_000
