"""The settings of an S4 model."""

from dataclasses import field
from typing import Any

from huggingface_hub.dataclasses import strict
from transformers import PreTrainedConfig

from .tokens import BOS, EOS, PAD, RESERVED, SPECIALS

FORMAT_VERSION = 1
COPY_OBJECTIVES = ("paper", "marginal", "linked")


@strict
class S4Config(PreTrainedConfig):
    """The defaults are the paper's S4+gv; every extension is off. docs/model.md explains each field."""

    model_type = "s4"
    _auto_class = "AutoConfig"

    format_version: int = FORMAT_VERSION

    # Sizes that follow from the vocabulary. The first two include the special tokens.
    vocab_size: int = 645_317 + len(SPECIALS) + RESERVED
    output_vocab_size: int = 10_000 + len(SPECIALS)
    learnt_embeddings: int = 5_000
    frozen_embeddings: int = 640_317  # 0 without +gv
    frozen_dtype: str = "float16"
    vectors_fingerprint: str | None = None

    embedding_size: int = 300
    hidden_size: int = 512
    encoder_layers: int = 2
    decoder_layers: int = 2
    dropout: float | int = 0.7
    max_source_words: int = 50
    use_attention: bool = True  # False is -attn
    copy_feeding: bool = True  # False is -feed

    # Extensions of the network and of its loss.
    bidirectional: bool = False
    encoder_size: int | None = None  # if not hidden_size
    word_features: bool = False
    state_feeding: bool = False
    position_bias: bool = False
    output_tanh: bool = False
    copy_objective: str = "paper"
    attention_guide: float | int = 0.0
    controls: list[str] = field(default_factory=list)
    source_tags: list[str] = field(default_factory=list)
    tag_weight: float | int = 0.3

    # In decoding, this much comes off the attention score of a next source word that opens an aside: "," or "(".
    aside_bias: float | int = 0.0
    aside_marks: list[int] = field(default_factory=list)

    # How `Rewriter` decodes: for each level, the control values of its candidates, best first.
    levels: dict[str, list[dict[str, float | int]]] = field(default_factory=dict)
    min_confidence: float | int = 0.0

    is_encoder_decoder: bool = True
    pad_token_id: int = PAD
    bos_token_id: int = BOS
    eos_token_id: int = EOS
    decoder_start_token_id: int = BOS

    def __post_init__(self, **kwargs: Any) -> None:
        if self.format_version > FORMAT_VERSION:
            raise ValueError(
                f"the checkpoint has format version {self.format_version}, but this code reads up to "
                f"{FORMAT_VERSION}: upgrade hf-s4"
            )
        self._check_fields()
        pipeline = {"impl": "pipeline_s4.TextSimplificationPipeline", "pt": ["AutoModelForSeq2SeqLM"]}
        kwargs.setdefault("custom_pipelines", {"text-simplification": pipeline})
        kwargs.setdefault(
            "auto_map",
            {
                "AutoConfig": "configuration_s4.S4Config",
                "AutoModel": "modeling_s4.S4Model",
                "AutoModelForSeq2SeqLM": "modeling_s4.S4Model",
            },
        )
        super().__post_init__(**kwargs)

    def _check_fields(self) -> None:
        for name in ("embedding_size", "hidden_size", "encoder_layers", "decoder_layers", "max_source_words"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1, not {getattr(self, name)}")
        if not 0 <= self.dropout < 1:
            raise ValueError(f"dropout must be at least 0 and below 1, not {self.dropout}")
        if self.copy_objective not in COPY_OBJECTIVES:
            raise ValueError(f"copy_objective must be one of {', '.join(COPY_OBJECTIVES)}, not {self.copy_objective!r}")
        if self.frozen_dtype not in ("float16", "int8"):
            raise ValueError(f"frozen_dtype must be float16 or int8, not {self.frozen_dtype!r}")
        if self.bidirectional and (self.encoder_size or self.hidden_size) % 2:
            raise ValueError("a bidirectional encoder needs an even size")
        if self.copy_objective == "linked" and not self.attention_guide:
            raise ValueError("copy_objective 'linked' needs attention_guide above 0")
        copying = self.copy_objective != "paper" or self.state_feeding or self.position_bias or self.aside_bias
        if copying and not (self.use_attention and self.copy_feeding):
            raise ValueError("copy_objective, state_feeding and the two biases need attention and copy-feeding")
        for level, candidates in self.levels.items():
            if not candidates or any(set(values) != set(self.controls) for values in candidates):
                raise ValueError(f"each candidate of level {level!r} must set exactly the controls {self.controls}")

    def candidates(self, level: str = "medium") -> list[dict[str, float | int]]:
        """A level's control values, in the order to try. Without levels there is one candidate, all ones."""
        return self.levels.get(level) or self.levels.get("medium") or [dict.fromkeys(self.controls, 1.0)]
