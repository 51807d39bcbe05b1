"""What prices are likely to be, before any playout. `python -m benchmarks.prior --rules R` fits them."""

from typing import NamedTuple


class Prior(NamedTuple):
    shared: dict[str, tuple[float, float]]  # the mean and the deviation of each feature's weight, over positions
    own: tuple[float, float, float]  # the deviations of the weights of one spot, one shot and one charge
    target: float  # and of one target


CLASSIC = Prior(
    {
        "holding": (0.1, 0.3),
        "approach": (1.9, 1.9),
        "attack": (0.2, 0.33),
        "staging": (1.3, 0.6),
        "exposure": (-0.53, 1.1),
        "usual spot": (0.017, 0.01),
        "moves": (0.005, 0.014),
        "advance risk": (0.034, 0.017),
        "cover": (0.01, 0.028),
        "falls back": (-0.03, 0.33),
        "objectives in reach": (0.06, 0.06),
        "shot worth": (0.15, 0.12),
        "usual shot": (0.0, 0.01),
        "charge worth": (0.15, 0.06),
        "usual charge": (0.1, 0.15),
        "charges": (-0.027, 0.06),
        "stratagem worth": (0.35, 0.15),  # these two matter only where a scenario gives points
        "command points": (0.0, 0.015),
        "harm": (0.2, 0.15),
        "objective won": (0.065, 0.14),
        "objective safe": (0.14, 0.15),
    },
    own=(0.11, 0.055, 0.2),
    target=0.21,
)
TOURNAMENT = Prior(
    {
        "holding": (0.112, 0.058),
        "approach": (-0.321, 0.835),
        "attack": (0.087, 0.091),
        "staging": (0.539, 0.756),
        "exposure": (-0.729, 0.664),
        "usual spot": (0.023, 0.005),
        "moves": (0.0, 0.005),
        "advance risk": (0.002, 0.012),
        "cover": (0.007, 0.007),
        "falls back": (-0.027, 0.165),
        "objectives in reach": (0.038, 0.023),
        "shot worth": (0.113, 0.087),
        "usual shot": (0.001, 0.003),
        "charge worth": (0.089, 0.015),
        "usual charge": (0.015, 0.010),
        "charges": (0.003, 0.008),
        "stratagem worth": (0.248, 0.223),
        "command points": (-0.025, 0.036),
        "harm": (0.114, 0.047),
        "objective won": (0.053, 0.019),
        "objective safe": (0.053, 0.021),
    },
    own=(0.086, 0.043, 0.156),
    target=0.164,
)
PRIORS = {"classic": CLASSIC, "tournament": TOURNAMENT}
