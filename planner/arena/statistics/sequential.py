"""A test that may be looked at as the games come in, and still keeps its error rate."""

import numpy as np

ERROR_RATE = 0.05
STAKES = np.outer([1, -1], [0.1, 0.2, 0.4, 0.7, 1.1, 1.7]).ravel()  # under 2, so that no bet loses everything


class SequentialTest:
    """Bets on each pair's score, at several stakes and on both agents.

    Between equal agents the bets are fair, so by Ville's inequality the chance that they ever multiply the purse by
    1 / error rate is at most the error rate. Unequal scenarios are safe too, if each has had as many pairs at a look.
    """

    def __init__(self, matchups: int = 1) -> None:
        self._log_purses = np.zeros((matchups, len(STAKES)))
        self._log_target = np.log(len(STAKES) * matchups / ERROR_RATE)

    def add(self, scores: list[float]) -> None:
        """The next pair's score in each matchup."""
        self._log_purses += np.log1p(np.outer(np.subtract(scores, 0.5), STAKES))

    @property
    def decided(self) -> bool:
        return bool(np.all(np.logaddexp.reduce(self._log_purses, axis=1) >= self._log_target))
