"""Seeded texts made of given pieces, for checking that a fast path agrees with the slow one."""

import random


def jumbles(pieces, count, longest=6):
    chance = random.Random(1)
    return ["".join(chance.choices(pieces, k=chance.randint(1, longest))) for _ in range(count)]
