"""The participles whose clause can become a sentence, and the finite verbs that then stand for them."""

from functools import cache

from lemminflect import getInflection

from hf_s4.model.substitutes import Substitute

from .syntax import word_set

# ", making X": it is the event that does this, so the new sentence starts with "This".
RESULTS = word_set(
    """make cause result lead allow give create leave force prevent enable mean reduce increase prompt bring indicate
    suggest trigger spark kill injure damage destroy provide help render permit ensure limit raise put contribute
    affect reveal demonstrate imply signify anger yield"""
)
# ", winning X": the subject of the main clause does this.
ACTIONS = word_set(
    """become win score serve play reach finish earn receive defeat beat sell peak appear work write record release
    replace succeed join return move start begin take hold lose gain spend cover run pass connect feature contain
    carry form produce use offer show focus rank average measure weigh grow rise fall stand live study teach perform
    travel visit arrive remain stay retire graduate compete sign publish direct star act attend lead open cross
    flow extend stretch span occupy consist comprise represent operate employ attract achieve complete capture
    say claim argue state note describe call add cite warn explain tell ask accuse praise
    range end debut date involve require reflect house border specialize last encompass gross enter suffer attain
    fail try attempt seek hope believe fear prefer major resemble announce exceed retain air host urge promise insist
    total belong differ vary originate culminate share drive draw face build die continue introduce"""
)
# "Born in X, ...": a finished event whatever the tense of the main clause.
EVENTS = word_set(
    """born founded established built formed created released published written directed produced developed designed
    opened constructed introduced launched discovered completed recorded composed educated raised invented filmed
    manufactured adapted drafted issued erected inaugurated incorporated signed sung painted renamed"""
)
# "Located in X, ...": a state that shares the tense of the main clause.
STATES = (
    word_set(
        """located situated known based used found characterized characterised caused made owned operated surrounded
    composed named called considered regarded set derived served bordered marked followed accompanied headquartered
    held played spoken associated affiliated dedicated devoted distributed intended involved led managed run sold
    connected related aimed organized organised formed grown defined described listed ranked classified shared"""
    )
    - EVENTS
)
_AUXILIARIES = ("is", "are", "was", "were", "be", "been", "being", "has", "have", "had", "not", "also")


@cache
def _inflected(lemma: str, tag: str) -> str:
    return str(getInflection(lemma, tag)[0])


@cache
def lemmas() -> dict[str, str]:
    """Each listed -ing form, with its verb."""
    return {_inflected(lemma, "VBG"): lemma for lemma in sorted(RESULTS | ACTIONS)}


def finite_form(lemma: str, tense: str) -> str:
    """The verb in the past or in the third person singular of the present."""
    return _inflected(lemma, "VBD" if tense == "past" else "VBZ")


def clause_substitutes() -> list[Substitute]:
    """The offers without which the model could not write these sentences."""
    entries = [
        Substitute(f", {participle}", finite_form(lemma, tense), f"clause-{tense}")
        for participle, lemma in lemmas().items()
        for tense in ("past", "present")
    ]
    entries += [
        Substitute(", including", "included", "clause-past"),
        Substitute(", including", "includes", "clause-present"),
        Substitute(", including", "include", "clause-present"),
    ]
    # A participle that opens its sentence has a capital, so it cannot be copied into the middle of one.
    for participle in ("born", "founded", "built", "formed", "released", "written", "created", "established"):
        entries.append(Substitute(participle, f"was {participle}", "clause-past", _AUXILIARIES))
    for participle in ("located", "situated", "known", "based"):
        entries.append(Substitute(participle, f"is {participle}", "clause-present", _AUXILIARIES))
    return entries
