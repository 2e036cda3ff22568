"""The `datasets` builders that the loading scripts, the command and `build_dataset` all run."""

import os
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import datasets
from threadpoolctl import threadpool_limits

from hf_s4.alignment.methods import align, checked_threshold
from hf_s4.corpora.articles import Article
from hf_s4.corpora.digest import digest
from hf_s4.corpora.layouts import read_corpus
from hf_s4.corpora.pairs import article_pairs
from hf_s4.corpora.splits import SPLITS, assign, check_shares
from hf_s4.errors import InputError
from hf_s4.text.files import read_lines
from hf_s4.text.overlap import NearCopies

COLUMNS = ("complex", "simple", "article", "complex_level", "simple_level", "kind", "score")


@dataclass
class PairsConfig(datasets.BuilderConfig):
    """The options of `build_dataset`. `keep_dropped` also gives the dropped rows, with the reason in `dropped`."""

    method: str | None = None
    threshold: float | None = None
    all_levels: bool = False
    levels: Sequence[str] = ()
    exclude: Sequence[str | os.PathLike] | str | os.PathLike = ()
    shares: Sequence[int] = (70, 10, 20)
    seed: int = 0
    keep_dropped: bool = False

    @property
    def corpus(self) -> Path:
        if not self.data_dir:
            raise InputError("give the folder that holds the corpus as data_dir")
        return Path(os.path.expanduser(self.data_dir))  # noqa: PTH111 (datasets swaps this module's Path for its own)

    @property
    def excluded_files(self) -> list[Path]:
        return [
            Path(path) for path in ([self.exclude] if isinstance(self.exclude, str | os.PathLike) else self.exclude)
        ]

    def create_config_id(self, config_kwargs: dict[str, Any], custom_features: Any = None) -> str:
        """The cache folder's name, which here also depends on the articles' text."""
        contents = digest([self.corpus, *self.excluded_files])
        return super().create_config_id({**config_kwargs, "contents": contents}, custom_features)


class ArticlesBuilder(datasets.GeneratorBasedBuilder):
    """Sentence pairs aligned from level folders, or from JSON Lines files of article pairs."""

    BUILDER_CONFIG_CLASS = PairsConfig
    VERSION = datasets.Version("1.0.0")
    LAYOUT: ClassVar[str] = "articles"
    METHOD: ClassVar[str] = "flexible"
    CREDIT: ClassVar[str] = "The text belongs to the articles' authors, and their terms apply to these pairs."

    @property
    def method(self) -> str:
        return self.config.method or self.METHOD

    def _info(self) -> datasets.DatasetInfo:
        names = [*COLUMNS, "dropped"] if self.config.keep_dropped else COLUMNS
        features = {name: datasets.Value("float32" if name == "score" else "string") for name in names}
        return datasets.DatasetInfo(
            description=f"Complex and simple sentences aligned by hf-s4. {self.CREDIT}",
            features=datasets.Features(features),
        )

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        checked_threshold(self.method, self.config.threshold)
        check_shares(self.config.shares)
        held_out = [line for path in self.config.excluded_files for line in read_lines(path)]
        excluded: NearCopies | frozenset[str] = NearCopies(held_out) if held_out else frozenset()
        articles = read_corpus(self.config.corpus, self.LAYOUT, self.config.levels)
        homes = assign((article.name for article in articles), self.config.shares, self.config.seed)
        align(["Load"], ["Load"], self.method)  # once here, not once in each worker for each split
        # `datasets` shares out the one list among its processes.
        return [
            datasets.SplitGenerator(split, gen_kwargs={"articles": chosen, "excluded": excluded})
            for split in SPLITS
            if (chosen := [article for article in articles if homes[article.name] == split])
        ]

    def _generate_examples(self, articles: list[Article], excluded: Container[str]) -> Iterator[tuple[int, dict]]:
        options = {"method": self.method, "threshold": self.config.threshold, "all_levels": self.config.all_levels}
        rows = (row for article in articles for row in article_pairs(article, excluded=excluded, **options))
        with threadpool_limits(1):  # The matrices are small, and the other cores have their own workers.
            for key, row in enumerate(rows):
                if self.config.keep_dropped or not row.pop("dropped"):
                    yield key, row


class NewselaBuilder(ArticlesBuilder):
    """Newsela's release, aligned as in the S4 paper."""

    LAYOUT = "newsela"
    METHOD = "paper"
    CREDIT = (
        "The text is Newsela's (Xu, Callison-Burch and Napoles 2015), licensed on request at "
        "https://newsela.com/data. Do not share these pairs unless your licence allows it."
    )


class OneStopBuilder(ArticlesBuilder):
    """OneStopEnglish, in either published form."""

    LAYOUT = "onestop"
    CREDIT = (
        "The text is from OneStopEnglish (Vajjala and Lučić 2018), CC BY-SA 4.0: "
        "https://github.com/nishkalavallabhi/OneStopEnglishCorpus"
    )


BUILDERS = {builder.LAYOUT: builder for builder in (NewselaBuilder, OneStopBuilder, ArticlesBuilder)}
