"""Every failure that warplan reports, each with its exit code."""


class WarplanError(Exception):
    """A failure whose message is written for the user."""

    exit_code = 1


class InputError(WarplanError, ValueError):
    """A file, name or option cannot be used as it is."""

    exit_code = 2


class IllegalOrder(InputError):
    """The referee refused an order; `rule` says why."""

    def __init__(self, order: str, rule: str) -> None:
        super().__init__(order, rule)
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.args[0]}: {self.rule}"


class Unsolvable(WarplanError):
    """It is proven that no plan exists."""

    exit_code = 3


class OutOfTime(WarplanError):
    """The search ended with neither a plan nor a proof that there is none."""

    exit_code = 4


class SolverFailed(WarplanError):
    """The solver crashed, or cannot handle the task."""

    exit_code = 5


class OutOfMemory(SolverFailed):
    """The solver reached its memory limit before it had a plan."""


class AgentFailed(WarplanError):
    """An agent raised an exception or gave an illegal order; `side` is the number of its side."""

    exit_code = 6

    def __init__(self, message: str, side: int) -> None:
        super().__init__(message, side)
        self.side = side

    def __str__(self) -> str:
        return str(self.args[0])
