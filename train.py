"""Train S4: accelerate launch train.py --recipe paper|cpu|FILE --data PATH... --output_dir DIR (docs/training.md)."""

import sys

from hf_s4.cli.main import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])
