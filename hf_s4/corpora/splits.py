"""Which articles go to which split."""

import hashlib
from collections.abc import Iterable, Sequence

from hf_s4.errors import InputError

SPLITS = ("train", "validation", "test")


def check_shares(shares: Sequence[int]) -> None:
    if len(shares) != len(SPLITS) or min(shares) < 0 or sum(shares) != 100:
        raise InputError(
            f"the split needs three percentages that add up to 100, such as 70,10,20, not {','.join(map(str, shares))}"
        )


def assign(names: Iterable[str], shares: Sequence[int], seed: int) -> dict[str, str]:
    """The split of each name. Names are ordered by a hash, so neither the machine nor the files' order matters."""
    order = sorted(set(names), key=lambda name: hashlib.sha256(f"{seed}/{name}".encode(errors="replace")).digest())
    wanted = [at for at, share in enumerate(shares) if share]
    sizes = [len(order) * share // 100 for share in shares]
    sizes[wanted[-1]] += len(order) - sum(sizes)
    # A small corpus still fills as many splits as it can, the earlier ones first.
    for at in wanted:
        donor = max(wanted, key=lambda other: (sizes[other], other))
        if not sizes[at] and (sizes[donor] > 1 or (donor > at and sizes[donor])):
            sizes[at], sizes[donor] = 1, sizes[donor] - 1
    splits = (split for split, size in zip(SPLITS, sizes, strict=True) for _ in range(size))
    return dict(zip(order, splits, strict=True))
