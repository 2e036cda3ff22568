"""The lexicon of plainer words, expanded to every form that a sentence may hold.

The tables in `lexicon/` are model-written. A row gives a hard phrase, its substitute, its uses, and the words that
must not stand just before or after it (`^` and `$` are the ends of the sentence; `#` after it is any number).

- `{a|b}` in `hard` stands for either word, and `{0}`, `{1}` in `simple` repeat the choices.
- `@name` stands for the words of that row of `classes.tsv`.
- `=` for `simple` shields a fixed phrase from the entries for its words.
- A verb is given by its lemma and its first word is inflected: `verb` gives every form, `active` all but the past
  participle, a tag such as `VBN` that form alone. Each may end in `+obj` or `-obj`.
- `noun` gives both numbers, inflecting the last word, and `mass` a noun as it is written.
"""

import csv
import itertools
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lemminflect import getAllInflections, getAllInflectionsOOV

from hf_s4.model.substitutes import Substitute, Substitutes

from .participles import clause_substitutes

_LEXICON = Path(__file__).parent / "lexicon"
_TABLES = ("shields", "phrases", "adverbs", "verbs", "nouns", "adjectives", "medical", "legal")
_CHOICE = re.compile(r"\{(.*?)\}")
_VERB_FORMS = {"verb": ("VB", "VBZ", "VBD", "VBN", "VBG"), "active": ("VB", "VBZ", "VBD", "VBG")}
_PARTICLES = {"up", "out", "off", "down", "back", "away", "aside", "together", "over", "apart", "forward"}
_LONGEST_WITH_ER = 7  # "more difficult" must not become "more hard"


def build_substitutes() -> Substitutes:
    """The table that the tokenizer and the teacher share."""
    return Substitutes([*clause_substitutes(), *_lexicon_entries()])


def _lexicon_entries() -> Iterator[Substitute]:
    for table in _TABLES:
        for row in _rows(table):
            not_after, not_before = _expand(row["not_after"].split()), _expand(row["not_before"].split())
            for choices in itertools.product(*(_expand(group.split("|")) for group in _CHOICE.findall(row["hard"]))):
                hard = _CHOICE.sub("{}", row["hard"]).format(*choices)
                simple = hard if row["simple"] == "=" else row["simple"].format(*choices)
                for use in row["use"].split():
                    for form in _forms(hard, simple, use):
                        yield _with_grammar(Substitute(*form, not_after, not_before))


def _rows(table: str) -> list[dict[str, str]]:
    with (_LEXICON / f"{table}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


@cache
def _classes() -> dict[str, list[str]]:
    return {"@" + row["name"]: row["words"].split() for row in _rows("classes")}


def _expand(items: list[str]) -> tuple[str, ...]:
    """The items, with each class name replaced by its words."""
    return tuple(dict.fromkeys(word for item in items for word in (_classes()[item] if item[0] == "@" else [item])))


def _forms(hard: str, simple: str, use: str) -> Iterator[tuple[str, str, str]]:
    """The hard phrase, the simple phrase and the kind, for each form of one use."""
    name, sign, rest = re.split(r"([+-]|$)", use, maxsplit=1)
    if name in _VERB_FORMS or name in _VERB_FORMS["verb"]:
        for tag in _VERB_FORMS.get(name, (name,)):
            for spelling in _inflect(hard, tag, 0):
                yield spelling, spelling if simple == hard else _inflect(simple, tag, 0)[0], tag + sign + rest
    elif use == "noun":
        yield hard, simple, "noun"
        for spelling in _inflect(hard, "NNS", -1):
            yield spelling, spelling if simple == hard else _inflect(simple, "NNS", -1)[0], "noun"
    else:
        yield hard, simple, "noun" if use == "mass" else use


def _inflect(phrase: str, tag: str, at: int) -> list[str]:
    """The spellings of a phrase with word `at` inflected, the usual US one first."""
    words = phrase.split()
    return [" ".join((form, *words[1:]) if at == 0 else (*words[:-1], form)) for form in _word_forms(words[at], tag)]


@cache
def _word_forms(lemma: str, tag: str) -> list[str]:
    if tag == "VB":
        return [lemma]
    if (lemma, tag) in _irregular():
        return _irregular()[lemma, tag]
    part = "NOUN" if tag == "NNS" else "VERB"
    known = getAllInflections(lemma, part)
    forms = known.get(tag) or (tag == "VBN" and known.get("VBD")) or getAllInflectionsOOV(lemma, part)[tag]
    return [form for form in forms if form != lemma and form.isalpha()] or list(forms[:1])


@cache
def _irregular() -> dict[tuple[str, str], list[str]]:
    """Forms that lemminflect lacks, or gives in a rare spelling."""
    return {(row["lemma"], row["tag"]): row["forms"].split() for row in _rows("inflections")}


def _with_grammar(entry: Substitute) -> Substitute:
    """Bar the neighbors that the substitute's own shape rules out: "set up it", "more hard"."""
    words = entry.simple.split()
    if entry.kind.startswith("VB") and len(words) > 1 and words[-1] in _PARTICLES:
        return entry._replace(not_before=_expand([*entry.not_before, "@pronoun"]))
    if entry.kind in ("adjective", "adverb") and (len(words) > 1 or len(entry.simple) <= _LONGEST_WITH_ER):
        return entry._replace(not_after=_expand([*entry.not_after, "more", "most"]))
    return entry
