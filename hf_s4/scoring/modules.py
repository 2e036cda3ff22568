"""The metrics as Hugging Face `evaluate` modules. Each folder under metrics/ re-exports one of these classes."""

import inspect
from collections.abc import Callable
from typing import Any, ClassVar

import datasets
import evaluate

from hf_s4 import scoring
from hf_s4.errors import InputError
from hf_s4.scoring.checks import as_references, as_texts, check_counts

# `evaluate.combine` hands every option to every module, so each ignores those that belong to another.
_OPTIONS = {"vectors", "paraphrases", "variant", "order", "differences", "estimator"}
_PAIR, _AGAINST_REFERENCES = ("sources", "predictions"), ("predictions", "references")


class TextMetric(evaluate.Metric):
    """Wraps the function of `hf_s4.scoring` that has this class's name, and checks input before Arrow can bend it."""

    inputs: ClassVar[tuple[str, ...]] = _PAIR

    def _function(self) -> Callable[..., scoring.Score]:
        return getattr(scoring, self.name)

    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = {name: datasets.Sequence(text) if name == "references" else text for name in self.inputs}
        return evaluate.MetricInfo(
            description=self.__doc__ or "",
            citation="",
            inputs_description=f"Takes {', '.join(self.inputs)}. Returns the score, `scores` and `signature`.",
            features=datasets.Features(features),
            license="Apache-2.0",
        )

    def add(self, *, prediction: Any = None, reference: Any = None, source: Any = None, **columns: Any) -> None:
        """Add one sentence."""
        example = {"sources": source, "predictions": prediction, "references": reference, **columns}
        self.add_batch(**{name: [value] for name, value in example.items() if value is not None})

    def add_batch(self, *, predictions: Any = None, references: Any = None, sources: Any = None) -> None:
        """Add sentences. A metric that needs no references takes the originals as `references` too."""
        if self.inputs == _PAIR and sources is None and references is not None:
            sources = _originals(references)
        given = {"sources": sources, "predictions": predictions, "references": references}
        if missing := [name for name in self.inputs if given[name] is None]:
            raise InputError(f"{self.name} needs {' and '.join(missing)}")
        columns = {
            name: as_references(references) if name == "references" else as_texts(given[name], name, limit=None)
            for name in self.inputs
        }
        check_counts({name: len(column) for name, column in columns.items()})
        super().add_batch(**columns)

    def compute(self, *, predictions: Any = None, references: Any = None, sources: Any = None, **options: Any) -> Any:
        """Score these sentences together with any that were added before."""
        accepted = inspect.signature(self._function()).parameters
        if unknown := options.keys() - _OPTIONS - accepted.keys():
            raise InputError(f"{self.name} has no option {', '.join(sorted(unknown))}")
        if self.writer is None or any(column is not None for column in (sources, predictions, references)):
            self.add_batch(sources=sources, predictions=predictions, references=references)
        return super().compute(**{name: value for name, value in options.items() if name in accepted})

    def _compute(self, **arguments: Any) -> dict[str, Any]:
        columns = [arguments.pop(name) for name in self.inputs]
        return self._function()(*columns, **arguments).to_dict()


def _originals(references: Any) -> list[str]:
    entries = references if isinstance(references, str) else [_only(entry) for entry in references]
    return as_texts(entries, "references")


def _only(entry: Any) -> Any:
    if not isinstance(entry, list | tuple):
        return entry
    if len(entry) != 1:
        raise InputError("this metric compares each prediction with its one original: pass the originals as sources=")
    return entry[0]


class Flesch(TextMetric):
    """Flesch reading ease, Flesch-Kincaid grade level and words per sentence."""

    inputs = ("predictions",)


class Sari(TextMetric):
    """SARI: how well a prediction adds, keeps and deletes what the references do."""

    inputs = ("sources", "predictions", "references")


class Bleu(TextMetric):
    """BLEU-1 to BLEU-4, as sacreBLEU gives them in lower case."""

    inputs = _AGAINST_REFERENCES


class RougeL(TextMetric):
    """ROUGE-L F against the best reference."""

    inputs = _AGAINST_REFERENCES


class EditDistance(TextMetric):
    """Word edit distance from the source."""


class Has(TextMetric):
    """Hungarian alignment similarity to the source."""


class Aas(TextMetric):
    """Average alignment similarity to the source."""


class Aes(TextMetric):
    """Additive embeddings similarity to the source."""


class Mas(TextMetric):
    """Maximum alignment similarity to the source, in both directions."""


class Wmd(TextMetric):
    """Word mover's distance from the source."""


class Dwe(TextMetric):
    """Difference between the mean word vectors of the source and the prediction."""


class Pas(TextMetric):
    """Paraphrase alignment similarity to the source."""


_CLASSES = {
    "flesch": Flesch,
    "sari": Sari,
    "bleu": Bleu,
    "rouge_l": RougeL,
    "edit_distance": EditDistance,
    "has": Has,
    "aas": Aas,
    "aes": Aes,
    "mas": Mas,
    "wmd": Wmd,
    "dwe": Dwe,
    "pas": Pas,
}


def load_metric(name: str, **settings: Any) -> evaluate.Metric:
    """What `evaluate.load("./metrics/NAME")` gives, without a checkout. `settings` are those of `evaluate.Metric`."""
    if name not in _CLASSES:
        raise InputError(f"no metric is named {name!r}: choose from {', '.join(_CLASSES)}")
    return _CLASSES[name](**settings)
