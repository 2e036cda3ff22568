import pytest

from hf_s4.model.rewrite import Fact, Rewrite
from hf_s4.simplifier import Simplifier, api

SWAPS = {"utilise": "use", "commenced": "began", " in 1990": "", "ASAP": "as soon as it can possibly be done"}


def swap(sentence):
    for old, new in SWAPS.items():
        sentence = sentence.replace(old, new)
    return sentence


class FakeRewriter:
    def __init__(self, change=swap):
        self.change, self.seen, self.settings = change, [], None

    def rewrite(self, sentences, *, level, controls, guard):
        if set(controls or ()) - {"length"}:
            raise ValueError("unknown control")
        self.seen += sentences
        self.settings = (level, controls, guard)
        return [Rewrite(it, self.change(it), (Fact("number", "1990"),) * (" in 1990" in it)) for it in sentences]


@pytest.fixture(scope="session")
def simplifier_with():
    """A Simplifier whose model is a function from sentence to sentence."""

    def make(change):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(api, "_load", lambda model, device: FakeRewriter(change))
            return Simplifier()

    return make


@pytest.fixture
def rewriter(monkeypatch):
    """Stands in for every model that is loaded."""
    fake = FakeRewriter()
    monkeypatch.setattr(api, "_load", lambda model, device: fake)
    api._bundled.cache_clear()
    yield fake
    api._bundled.cache_clear()
