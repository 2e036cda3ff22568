"""Sentence pairs aligned from any articles that exist at several reading levels.

python articles.py CORPUS OUT    # Parquet for load_dataset(OUT); takes the options of `hf-s4 dataset`
load_dataset("articles.py", data_dir=CORPUS, trust_remote_code=True)    # datasets 3.6 only
"""

import sys

from hf_s4.cli.main import main
from hf_s4.corpora.builder import ArticlesBuilder


class Articles(ArticlesBuilder):
    """A GeneratorBasedBuilder. It reads level folders, or JSON Lines files of article pairs."""


if __name__ == "__main__":
    main(["dataset", "--layout", Articles.LAYOUT, *sys.argv[1:]])
