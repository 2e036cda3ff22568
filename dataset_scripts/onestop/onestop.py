"""Sentence pairs aligned from OneStopEnglish.

python onestop.py CORPUS OUT    # Parquet for load_dataset(OUT); takes the options of `hf-s4 dataset`
load_dataset("onestop.py", data_dir=CORPUS, trust_remote_code=True)    # datasets 3.6 only
"""

import sys

from hf_s4.cli.main import main
from hf_s4.corpora.builder import OneStopBuilder


class OneStop(OneStopBuilder):
    """A GeneratorBasedBuilder. It reads the level folders, the CSV files, or both."""


if __name__ == "__main__":
    main(["dataset", "--layout", OneStop.LAYOUT, *sys.argv[1:]])
