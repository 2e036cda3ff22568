"""Rebuilds the bundled estimator: `python -m hf_s4.quality.build --help`. Needs spaCy, to teach the tagger."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from hf_s4.quality.corpus import read_corpus
from hf_s4.quality.detectors import make_examples, train_detectors
from hf_s4.quality.estimator import Estimator
from hf_s4.quality.faults import find_faults
from hf_s4.quality.features import damage_features
from hf_s4.quality.fitting import fit_heads, validation_table
from hf_s4.quality.fluency import Fluency, train_fluency
from hf_s4.quality.inspector import Inspector
from hf_s4.quality.labels import read_qats
from hf_s4.quality.storage import save_estimator
from hf_s4.quality.tagger import Tagger, train_tagger
from hf_s4.text.files import read_lines
from hf_s4.text.tables import read_table

TAGGED_SENTENCES = 12_000
PAIRS = 6_000


def distil_tagger(spacy_model: Path, sentences: list[list[str]]) -> Tagger:
    import spacy
    from spacy.tokens import Doc

    teacher = spacy.load(spacy_model, exclude=["parser", "senter", "attribute_ruler", "lemmatizer", "ner"])
    sample = random.Random(0).sample(sentences, min(TAGGED_SENTENCES, len(sentences)))
    docs = teacher.pipe((Doc(teacher.vocab, tokens) for tokens in sample), batch_size=64)
    tags = [[token.tag_ for token in doc] for doc in docs]
    held_out = len(sample) // 25
    tagger = train_tagger(sample[held_out:], tags[held_out:])
    same = [a == b for at in range(held_out) for a, b in zip(tagger.tag(sample[at]), tags[at], strict=True)]
    print(f"The tagger agrees with spaCy on {sum(same) / len(same):.1%} of {len(same):,} held-out tokens")
    return tagger


def train_inspector(pairs: list[tuple[str, str]], fluency: Fluency) -> Inspector:
    rows = [
        (list(damage_features(source, output).values()), kind, bool(find_faults(source, output)))
        for source, output, kind in make_examples(pairs, fluency)
    ]
    features, kinds, named = map(np.array, zip(*rows, strict=True))
    return Inspector(fluency, *train_detectors(features, kinds.tolist(), named))


def report_corruptions(estimator: Estimator, pairs: list[tuple[str, str]]) -> None:
    """Print, for each kind of edit, how often the output is given a reason to distrust it, and its mean score."""
    by_kind = defaultdict(list)
    for source, output, kind in make_examples(pairs, estimator.inspector.fluency):
        estimate = estimator.estimate_pair(" ".join(source.tokens), " ".join(output.tokens))
        by_kind[kind].append((bool(estimate.faults), estimate.overall.label == "bad", estimate.overall.score))
    print(f"{'Held-out edits':18} Count  Flagged  Rated bad  Mean overall")
    for kind, rows in sorted(by_kind.items()):
        flagged, bad, score = np.mean(rows, axis=0)
        print(f"{kind:18} {len(rows):5} {flagged:8.0%} {bad:10.0%} {score:13.2f}")


def main(
    out: Annotated[Path, typer.Argument(help="The folder to write.")],
    qats: Annotated[Path, typer.Option(help="The QATS 2016 folder. Only its training labels are read.")],
    spacy_model: Annotated[Path, typer.Option(help="The folder of an English spaCy model.")],
    pairs: Annotated[list[Path], typer.Option(help="Simplifications to corrupt: a table, or WikiSplit's .orig file.")],
    text: Annotated[list[Path], typer.Option(help="More text to count: pairs, articles or a folder of .txt files.")],
    exclude: Annotated[list[Path], typer.Option(help="Sentences, one a line, whose near-copies are left out.")],
) -> None:
    """Train the tagger, the language models, the detectors and the heads. Repeat an option to give several files."""
    banned = [line for path in exclude for line in read_lines(path)]
    for split in ("train", "test"):
        banned += [row.cells["original"] for row in read_table(qats / f"{split}.shared-task.tsv", {"original": ()})]
    corpus = read_corpus(pairs, text, banned, PAIRS)
    fluency = train_fluency(distil_tagger(spacy_model, corpus.sentences), corpus.sentences)
    inspector = train_inspector([pair for at, pair in enumerate(corpus.pairs) if at % 3], fluency)
    heads, results = fit_heads(inspector, read_qats(qats, "train"), {})
    estimator = Estimator(inspector, heads)
    save_estimator(estimator, out)
    print(validation_table(results))
    report_corruptions(estimator, corpus.pairs[::18])


if __name__ == "__main__":
    typer.run(main)
