"""A grammar, the same with one rule missing, and text from the whole one."""

import random

ROUGH = """\
s: np vp
vp: v np  // [0.6]
  | vp pp
pp: p np
np: n
n: "owls" | "mice" | "barns"
v: "hunt" | "see"
p: "in" | "near"
"""
GRAMMAR = ROUGH.replace("np: n\n", "np: n  // [0.8]\n  | np pp\n")


def text(count=300, seed=1):
    draw = random.Random(seed)

    def phrase():
        return draw.choice(["owls", "mice", "barns"]) + (
            f" {draw.choice(['in', 'near'])} {phrase()}" if draw.random() < 0.35 else ""
        )

    return "".join(f"{phrase()} {draw.choice(['hunt', 'see'])} {phrase()}\n" for _ in range(count))
