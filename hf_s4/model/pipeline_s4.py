"""The `text-simplification` pipeline."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from transformers import Pipeline

from .rewrite import Rewrite
from .rewriter import Rewriter

_OPTIONS = ("level", "controls", "guard")


class TextSimplificationPipeline(Pipeline):
    """Takes a sentence or a list of them, and gives a list of `{"simplified_text": ...}`.

    Options: `level`, `controls` and `guard` as in `Rewriter.rewrite`; `details=True` adds `dropped`, `refused`
    and `notice`.
    """

    _load_tokenizer = True
    _load_processor = _load_image_processor = _load_feature_extractor = _load_video_processor = False

    def _sanitize_parameters(self, **kwargs: Any) -> tuple[dict, dict, dict]:
        if unknown := set(kwargs) - {*_OPTIONS, "details"}:
            raise ValueError(f"unknown option {min(unknown)!r}: the pipeline takes {', '.join(_OPTIONS)} and details")
        forward = {name: kwargs[name] for name in _OPTIONS if name in kwargs}
        return {}, forward, {name: kwargs[name] for name in ("details",) if name in kwargs}

    def __call__(self, inputs: str | Iterable[str], **kwargs: Any) -> list[dict[str, Any]]:
        # The rewriter batches by length itself, so the whole list goes through as one item.
        for stock in ("batch_size", "num_workers"):
            kwargs.pop(stock, None)
        _, forward, postprocess = self._sanitize_parameters(**kwargs)
        return self.run_single(inputs, {}, self._forward_params | forward, self._postprocess_params | postprocess)

    def preprocess(self, inputs: str | Iterable[str]) -> dict[str, Any]:
        sentences = [inputs] if isinstance(inputs, str) else list(inputs)
        if not all(isinstance(sentence, str) for sentence in sentences):
            raise TypeError("the pipeline takes a string or a list of strings")
        return {"sentences": sentences}

    def _forward(self, inputs: dict[str, Any], **options: Any) -> list[Rewrite]:
        return Rewriter(self.model, self.tokenizer).rewrite(inputs["sentences"], **options)

    def postprocess(self, rewrites: list[Rewrite], details: bool = False) -> list[dict[str, Any]]:
        extras = ("dropped", "refused", "notice") if details else ()
        return [
            {"simplified_text": rewrite.text, **{name: asdict(rewrite)[name] for name in extras}}
            for rewrite in rewrites
        ]
