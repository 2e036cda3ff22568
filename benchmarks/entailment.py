"""The share of outputs that facebook/bart-large-mnli finds entailed by their sources.

python benchmarks/entailment.py SOURCES OUTPUTS [--every 3]
"""

import argparse

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from hf_s4.text.files import read_lines

JUDGE = "facebook/bart-large-mnli"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources")
    parser.add_argument("outputs")
    parser.add_argument("--every", type=int, default=3, help="judge every n-th line, from the first")
    options = parser.parse_args()
    pairs = list(zip(read_lines(options.sources), read_lines(options.outputs), strict=True))[:: options.every]
    pairs.sort(key=lambda pair: len(pair[0] + pair[1]))
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    judge = AutoModelForSequenceClassification.from_pretrained(JUDGE).eval()
    entailed = 0
    for start in range(0, len(pairs), 8):
        batch = pairs[start : start + 8]
        inputs = tokenizer([pair[0] for pair in batch], [pair[1] for pair in batch], padding=True, return_tensors="pt")
        with torch.inference_mode():
            labels = [judge.config.id2label[label] for label in judge(**inputs).logits.argmax(-1).tolist()]
        entailed += labels.count("entailment")
        for (source, output), label in zip(batch, labels, strict=True):
            if label != "entailment":
                print(f"{label}:\n  {source}\n  {output}")
    print(f"{entailed} of {len(pairs)} entailed ({100 * entailed / len(pairs):.1f}%)")


if __name__ == "__main__":
    main()
