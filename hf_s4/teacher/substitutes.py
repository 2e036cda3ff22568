"""The lexicon of plainer words, expanded to every form that a sentence may hold."""

from ..model.substitutes import Substitutes


def build_substitutes() -> Substitutes:
    """The table that the tokenizer and the teacher share."""
    return Substitutes()
