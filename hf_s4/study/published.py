"""The figures that Mathews, Xie and He report, all on Newsela."""

from hf_s4.scoring.lines import HUMAN, UNCHANGED

# Table 1
BLEU = {
    UNCHANGED: 53.10,
    "Moses": 44.50,
    "S4-attn": 5.95,
    "S4-feed": 39.71,
    "S4+gv+bce-feed": 1.72,
    "S4": 41.51,
    "S4+gv": 47.75,
    "S4+bce": 46.43,
    "S4+gv+bce": 50.28,
}
ROW_NAMES = {HUMAN: "ground truth", UNCHANGED: "original"}

# Table 2: each sentence, with the apostrophes and capitals that the paper strips, and what its S4+gv+bce wrote.
EXAMPLES = {
    "The increase would put massive strains on the world's water and grain supplies.": (
        "the increase would put huge strains on the world s water and vegetable supplies."
    ),
    "Obama, who has not said when he'll make a final decision, is under heavy pressure to approve the project.": (
        "obama has not said when he ll make a decision. he is under heavy pressure to approve the project."
    ),
}

# Table 3: BLEU-1, BLEU-4 and ROUGE
ORACLE = {
    "S4": (80.91, 65.09, 82.81),
    "S4+bce": (79.49, 63.01, 81.27),
    "S4+gv": (83.16, 68.81, 84.77),
    "S4+gv+bce": (81.92, 66.83, 83.50),
}

# Table 4: validation BLEU-4 by the number of learnt embeddings
LEARNT_SIZES = {2: 35.99, 200: 39.46, 500: 40.21, 1000: 42.91, 2000: 46.55, 5000: 49.38, 8000: 47.93, 10000: 47.95}

# Table 5: what the model did, then what the reference did
CONFUSION = {"copy_copy": 5359, "copy_change": 259, "change_copy": 227, "change_change": 106}
SAME_CHANGE_PERCENT = 46
