"""Sentence pairs aligned from your own copy of the Newsela corpus.

python newsela.py CORPUS OUT    # Parquet for load_dataset(OUT); takes the options of `hf-s4 dataset`
load_dataset("newsela.py", data_dir=CORPUS, trust_remote_code=True)    # datasets 3.6 only
"""

import sys

from hf_s4.cli.main import main
from hf_s4.corpora.builder import NewselaBuilder


class Newsela(NewselaBuilder):
    """A GeneratorBasedBuilder. By default it aligns each harder level to the simplest, by the paper's method."""


if __name__ == "__main__":
    main(["dataset", "--layout", Newsela.LAYOUT, *sys.argv[1:]])
