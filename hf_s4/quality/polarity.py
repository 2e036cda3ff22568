"""Negations that were added or lost, and words that became their opposites."""

import re
from collections.abc import Iterator

from hf_s4.quality.fluency import AUXILIARIES, Reading
from hf_s4.quality.tagger import OPEN
from hf_s4.quality.tokens import is_word, stem, word_set
from hf_s4.vectors import load_vectors

NEGATIONS = word_set("not n't no never neither nor none nobody nothing nowhere cannot")
_CLAUSE_BREAKS = word_set("but because although though while whereas which who when so if")
# Words that can say what a negation says, so that "unable to" may become "cannot".
_IMPLIED = re.compile(
    r"without|few|fewer|little|less|rare|rarely|seldom|hardly|scarcely|barely|only|until|except\w*|unless|instead|rather"
    r"|despite|free|absent|absence|devoid|ban(?:s|ned)?|illegal|false|wrong|missing|empty|non-?\w+|\w{3,}less\w*"
    r"|(?:fail|lack|refus|refrain|declin|den[iy]|prohibit|forb[ia]d|avoid|prevent|reject|exclud|ceas|stop|ignor|neglect"
    r"|veto|omit|abstain|oppos|doubt|exempt|contraindicat|asymptom|insuffic|inadequ|defunct|extinct|obsolete|regardless)\w*"
    r"|un(?!der|i[tvqof]|cle)[\w-]{3,}|(?:in|im|il|ir)\w+[ai]ble|dis(?:agree|approv|like|allow|continu)\w*"
)
# The words on the left of a slash are the opposites of those on its right.
_SCALES = """
    increase increases increased rise rises rose raise raises raised grew / decrease decreases decreased fall falls fell
    reduce reduces reduced lowers lowered; win wins won / lose loses lost; before / after; more most / less fewer least;
    above over / below under; high higher highest / low lower lowest; large big / small; larger bigger / smaller;
    largest biggest / smallest; first / last; early earlier / late later; best better good / worst worse bad;
    always often / rarely; north northern / south southern; east eastern / west western; with / without;
    buy bought / sell sold; born / died; open opened / close closed; accept accepted approved / reject rejected;
    true / false; safe / dangerous; guilty / innocent; allow allowed permitted / ban banned forbidden prohibited;
    same similar / different; maximum / minimum; hot / cold; start started began / stop stopped ended;
    older oldest / younger youngest; positive / negative; possible / impossible; legal / illegal
"""
OPPOSITES = {
    pair
    for left, right in (scale.split("/") for scale in _SCALES.split(";"))
    for first in left.split()
    for second in right.split()
    for pair in ((first, second), (second, first))
}


def _scopes(text: Reading) -> list[list[int]]:
    """For each negation, the positions of the content words from it to the end of its clause."""
    scopes = []
    for at, word in enumerate(text.words):
        if word in NEGATIONS and text.words[at + 1 : at + 2] not in (["only"], ["just"]):
            scope = []
            for place in range(at + 1, min(at + 12, len(text.words))):
                following = text.words[place]
                if following in _CLAUSE_BREAKS or not (is_word(following) or following in "$£€%"):
                    break
                if text.tags[place] in OPEN and following not in AUXILIARIES:
                    scope.append(place)
            scopes.append(scope)
    return scopes


def _unmatched(text: Reading, scopes: list[list[int]], other: Reading, others: list[list[int]]) -> list[list[int]]:
    """The scopes that open with nothing that the other text negates."""
    negated = {stem(other.words[at]) for scope in others for at in scope}
    return [scope for scope in scopes if negated.isdisjoint(stem(text.words[at]) for at in scope[:3])]


def added_negation(source: Reading, output: Reading) -> bool:
    before, after = _scopes(source), _scopes(output)
    old, new = set(source.words), set(output.words)
    if len(after) <= len(before) or "until" in new - old or any(map(_IMPLIED.fullmatch, old - new)):
        return False
    # "Not" before a new adjective is often a plain way to say a hard one: "arduous" becomes "not easy".
    return any(
        not scope or output.words[scope[0]] in source.words or not output.tags[scope[0]].startswith(("JJ", "RB"))
        for scope in _unmatched(output, after, source, before)
    )


def lost_negation(source: Reading, output: Reading) -> bool:
    """Whether the output keeps what the source denies, without the denial. Dropping the whole clause is no flip."""
    before, after = _scopes(source), _scopes(output)
    new = set(output.words) - set(source.words)
    if len(after) >= len(before) or any(map(_IMPLIED.fullmatch, new)):
        return False
    kept = [stem(word) for word in output.words]
    for scope in _unmatched(source, before, output, after):
        if not scope:
            continue
        elsewhere = [stem(word) for at, word in enumerate(source.words) if at not in scope]
        stems = [stem(source.words[at]) for at in scope]
        survives = [kept.count(word) > elsewhere.count(word) for word in stems]
        if survives[0]:
            return True
        reworded = 2 * sum(survives) >= len(scope) or any(_near(source.words[scope[0]], word) for word in new)
        if reworded and not source.tags[scope[0]].startswith("JJ"):  # "not large" may become "small"
            return True
    return False


def _near(first: str, second: str) -> bool:
    table = load_vectors()
    if first not in table.index or second not in table.index or (first, second) in OPPOSITES:
        return False
    x, y = table.vectors([table.index[first], table.index[second]])
    return bool(x @ y > 0.65 * (x @ x * (y @ y)) ** 0.5)


def opposites(source: Reading, output: Reading) -> Iterator[tuple[str, str]]:
    """Source words whose opposite stands in their place."""
    if len(_scopes(source)) != len(_scopes(output)):
        return
    old, new = ["", *source.words, ""], ["", *output.words, ""]
    lost = [at for at, word in enumerate(old) if word not in new]
    for j in (at for at, word in enumerate(new) if word not in old):
        for i in lost:
            opposed = (old[i], new[j]) in OPPOSITES or f"un{old[i]}" == new[j] or old[i] == f"un{new[j]}"
            if opposed and (old[i - 1] == new[j - 1] or old[i + 1] == new[j + 1]):
                yield old[i], new[j]
