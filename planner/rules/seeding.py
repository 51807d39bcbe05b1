"""NumPy's `SeedSequence` for one seed, in compiled code. Calling NumPy's takes a third as long as a small battle."""

from planner.jit.decorators import jitable
from planner.rules.dice import LOW_HALF, MULTIPLIER

# The constants of O'Neill's `seed_seq_fe`, by NumPy's names
INIT_A, MULT_A, INIT_B, MULT_B = 0x43B0D7E5, 0x931E8875, 0x8B51F9DD, 0x58F38DED
MIX_MULT_L, MIX_MULT_R = 0xCA01F9DD, 0x4973F715
POOL = 4


@jitable
def dice_of_seed(low: int, high: int) -> int:
    """`dice_state(seed)`, from the seed's two halves of 32 bits."""
    pool, key = [low, high, 0, 0], INIT_A
    for index in range(POOL):
        pool[index], key = _hashed(pool[index], key, MULT_A)
    for source in range(POOL):
        for index in range(POOL):
            if index != source:
                value, key = _hashed(pool[source], key, MULT_A)
                pool[index] = _folded(MIX_MULT_L * pool[index] - MIX_MULT_R * value)
    low, key = _hashed(pool[0], INIT_B, MULT_B)
    high, _ = _hashed(pool[1], key, MULT_B)
    # The remainder by (MULTIPLIER << 32) - 2, with no number that a signed integer could not hold
    return 1 + (((high % MULTIPLIER) << 32) + low + 2 * (high // MULTIPLIER)) % ((MULTIPLIER << 32) - 2)


@jitable
def _hashed(value: int, key: int, multiplier: int) -> tuple[int, int]:
    """With the next key."""
    following = key * multiplier & LOW_HALF
    return _folded((value ^ key) * following), following


@jitable
def _folded(value: int) -> int:
    return (value & LOW_HALF) ^ (value & LOW_HALF) >> 16
