"""A plan as a row of numbers, of which its score is taken to be a weighted sum."""

from collections.abc import Collection
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from planner.heuristics.objectives import control_of_others
from planner.heuristics.threat import points_left
from planner.rules.abilities.records import RollKind
from planner.rules.abilities.using import roll_in
from planner.rules.actions import Action
from planner.rules.battle import Battle
from planner.rules.board import Board, team_enemies
from planner.rules.missions.control import control_of
from planner.rules.position import on_table
from planner.rules.state import State
from planner.rules.table.geometry import overlaps
from planner.search.prices.options import SPOTS, UnitOptions
from planner.search.prices.plan_playouts import CHARGE, SHOT, SPENDS, SPOT, Picks
from planner.search.prices.priors import PRIORS

Reals = NDArray[np.float64]

# What all options have in common, so that a playout of one says something of the others.
SPOT_FEATURES = (
    "holding",
    "approach",
    "attack",
    "staging",
    "exposure",
    "usual spot",
    "moves",
    "advance risk",
    "cover",
    "falls back",
    "objectives in reach",
)
SHOT_FEATURES = ("shot worth", "usual shot")
CHARGE_FEATURES = ("charge worth", "usual charge", "charges")
TARGET_FEATURES = ("harm", "objective won", "objective safe")
SPENDING_FEATURES = ("stratagem worth", "command points")
SHARED = (*SPOT_FEATURES, *SHOT_FEATURES, *CHARGE_FEATURES, *SPENDING_FEATURES, *TARGET_FEATURES)

LEVELS = 8  # of harm, in what an enemy has left
HARM_CURVE = np.interp(np.arange(13) / LEVELS, [0, 0.75, 1.5], [0, 0.75, 1])  # dice waste some, and more as it dies
GOOD_SHOT = 0.3  # of the unit's own points
UNSURE = 6.0  # times a shot's worth: the stake at which a price's deviation matches that shot's prior price
SAFE_LEAD = 8  # in control
NO_ATTACK = (Action.ACT, Action.HOLD_FIRE)  # among the shots
USUAL_ARMY = 12  # units
USUAL_OBJECTIVE = 5  # victory points


class PlanFeatures:
    """Arrays go by unit, spot and then shot or charge, where 0 is none. Targets are the enemies, then the objectives.

    The columns are the shared features, and then one for each shot, charge, stratagem, target's feature and spot.
    """

    def __init__(self, battle: Battle, options: list[UnitOptions], chargers: Collection[int] = ()) -> None:
        """The `chargers` must make any charge that they are offered."""
        (board, state), self.prior = battle.snapshot(), PRIORS[battle.scenario.rules]
        self.options, table = options, cast(NDArray[Any], options)
        self.units, team = table["unit"].tolist(), board.sides[state.side].team
        self.enemies = [int(enemy) for enemy in team_enemies(board, team) if on_table(state.units[enemy])]
        left = np.array([points_left(board, state, unit) for unit in range(board.unit_count)])
        self.spots = spots = table["spots"][:, : table["count"].max()]
        self.offered = np.arange(spots.shape[1]) < table["count"][:, None]
        # An effect is judged against the luck of a playout, which is less in a large army.
        points = (left[self.units].sum() + left[self.enemies].sum()) / 2 / USUAL_ARMY
        self.size = np.sqrt(left[self.units] / points)
        self._read_spots(points)
        self._find_clashes(state)
        self._read_attacks(board.unit_count, points)
        may_stay = ~np.isin(self.units, list(chargers))[:, None] | (spots["charge_count"] == 0)
        self.allowed[CHARGE][..., 0] &= may_stay
        self._read_spendings(int(state.resources[state.side].command_points), points)
        self._read_targets(board, state, left[self.enemies] / points)
        self._number_columns(board)

    def _read_spots(self, points: float) -> None:
        spot, size = self.spots["spot"], self.size[:, None]
        columns = [
            spot["holding"] / 100,
            spot["approach"] / 100,
            *(spot[part] / points for part in ("attack", "staging", "exposure")),
            size * self.spots["usual"],
            size * (spot["travel"] > 0),
            size * (1 - spot["chance"]),
            size * spot["in_cover"],
            size * (self.spots["action"] == Action.FALL_BACK),
            size * self.spots["in_reach"],
        ]
        self.of_spot = np.stack(columns, axis=-1)

    def _find_clashes(self, state: State) -> None:
        """By unit and spot, twice over. A unit that stays is in the way of a friend that counts on its room."""
        spot, rows = self.spots["spot"], range(len(self.units))
        radii = np.array([state.units[unit].radius for unit in self.units]).repeat(spot.shape[1])
        self.clashes = overlaps(spot["x"].ravel(), spot["y"].ravel(), radii).reshape(*spot.shape, *spot.shape)
        self.clashes[rows, :, rows] = self.clashes[:, 0, :, 0] = False
        self.clashes[self.spots["off_table"]] = self.clashes[:, :, self.spots["off_table"]] = False

    def _read_attacks(self, unit_count: int, points: float) -> None:
        rows = np.zeros(unit_count, int)
        rows[self.enemies] = range(len(self.enemies))
        size = self.size[:, None, None]
        self.of_attack, self.aims, self.amounts, self.allowed, self.stakes = {}, {}, {}, {}, {}
        self.actions: dict[int, Picks] = {}
        for kind, name in ((SHOT, "shot"), (CHARGE, "charge")):
            listed, count = self.spots[f"{name}s"], self.spots[f"{name}_count"][..., None]
            attacks = np.concatenate([np.zeros_like(listed[..., :1]), listed], axis=-1)
            slots = np.arange(attacks.shape[-1])
            columns = [attacks["worth"] / points, size * attacks["usual"] * attacks["chance"]]
            self.of_attack[kind] = np.stack(columns + [size * attacks["chance"]] * (kind == CHARGE), axis=-1)
            self.aims[kind], self.amounts[kind] = rows[attacks["enemy"]], np.rint(LEVELS * attacks["harm"]).astype(int)
            # A long charge or a feeble shot changes little, whatever other spots have shown of its target.
            stakes = attacks["chance"] if kind == CHARGE else np.sqrt(attacks["worth"] / (GOOD_SHOT * points)) / size
            # Harm says nothing of what it is worth to act or to hide, so that may outweigh even the best shot.
            wide = np.maximum(UNSURE * attacks["worth"].max(axis=-1, keepdims=True) / points / size, 1)
            self.stakes[kind] = np.where(np.isin(attacks["action"], NO_ATTACK), wide, np.minimum(stakes, 1))
            self.actions[kind] = attacks["action"]
            # A unit that can shoot does, since the script would fire its spare guns anyway.
            self.allowed[kind] = (slots <= count) & ((slots > 0) | (count == 0) | (kind == CHARGE))

    def _read_spendings(self, budget: int, points: float) -> None:
        """They go by unit, spot, the kind of pick that they serve, and that pick, which for a spot is 0."""
        shots, charges = self.spots["shots"]["spending"], self.spots["charges"]["spending"]
        listed = np.zeros((*self.spots.shape, SPENDS, 1 + max(shots.shape[-1], charges.shape[-1])), shots.dtype)
        listed[:, :, SPOT, 0] = self.spots["spending"]
        listed[:, :, SHOT, 1 : 1 + shots.shape[-1]], listed[:, :, CHARGE, 1 : 1 + charges.shape[-1]] = shots, charges
        self.budget, self.spendings = budget, listed
        # A re-roll makes a charge likelier by this share, and so adds as much of what the charge proves to be worth.
        self.lifts = np.zeros(listed.shape)
        rerolls = roll_in(cast(Any, charges["use"])) == RollKind.CHARGE
        self.lifts[:, :, CHARGE, 1 : 1 + charges.shape[-1]] = rerolls * (1 - self.spots["charges"]["chance"])
        self.of_spending = np.stack([listed["worth"] / points, listed["cost"]], axis=-1)

    def served(self, plans: Picks) -> tuple[Picks, ...]:
        """The index in `spendings` of those that the plans could use, by plan, unit and kind."""
        kinds = np.arange(SPENDS)
        return np.arange(len(self.units))[:, None], plans[..., SPOT, None], kinds, plans[..., :SPENDS] * (kinds != SPOT)

    def _read_targets(self, board: Board, state: State, worths: Reals) -> None:
        """`curves` has the features of each target at each amount."""
        objectives = range(board.objective_count)
        control = np.array([control_of(state.units[unit]) for unit in self.units])
        self.control = control[:, None, None] * (
            self.spots["spot"]["objectives"][..., None] >> np.array(objectives, int) & 1
        )
        of_enemies, allied = control_of_others(board, state)
        self.opposed = (of_enemies.max(axis=1) - np.array(allied, int)).tolist()
        self.sizes = np.array(
            [len(HARM_CURVE) - 1] * len(worths) + [max(each, 0) + SAFE_LEAD for each in self.opposed], int
        )
        amounts = np.minimum(np.arange(self.sizes.max(initial=0) + 1), self.sizes[:, None])
        self.curves = np.zeros((*amounts.shape, len(TARGET_FEATURES)))
        for row, worth in enumerate(worths):
            self.curves[row, :, 0] = worth * HARM_CURVE[amounts[row]]
        for objective, row in enumerate(range(len(worths), len(amounts))):
            share = board.objectives[objective].worth / USUAL_OBJECTIVE
            self.curves[row, :, 1] = share * (amounts[row] > self.opposed[objective])
            self.curves[row, :, 2] = share * np.sqrt(amounts[row] / self.sizes[row])

    def _number_columns(self, board: Board) -> None:
        """An attack has one column for its enemy, from whichever spot, and the same in every phase of the turn.

        Spots that are added later have columns waiting for them.
        """
        self.width, army_size = len(SHARED), board.sides[board.profiles[self.units[0]].side].army_size
        in_army = np.array(self.units) % army_size
        self.own_columns = {
            kind: self._more_columns(army_size, board.unit_count + 1 + len(NO_ATTACK))[in_army]
            for kind in (SHOT, CHARGE)
        }
        self.spending_columns = self._more_columns(army_size, SPENDS)[in_army]
        self.lasting = self.width
        self.target_columns = self._more_columns(len(self.sizes), len(TARGET_FEATURES))
        self.own_columns[SPOT] = self._more_columns(len(self.units), SPOTS)
        self.spot_columns = self.own_columns[SPOT][:, : self.offered.shape[1]]
        rows, enemies = np.arange(len(self.units))[:, None, None], np.array([*self.enemies, 0]) + 1
        self.attack_columns = {}
        for kind, aims in self.aims.items():
            columns = (np.arange(aims.shape[-1]) > 0) * enemies[aims]
            for column, action in enumerate(NO_ATTACK, board.unit_count + 1):
                columns[self.actions[kind] == action] = column
            self.attack_columns[kind] = self.own_columns[kind][rows, columns]

    def _more_columns(self, rows: int, each: int) -> Picks:
        self.width += rows * each
        return np.arange(self.width - rows * each, self.width).reshape(rows, each)

    def drop_charges_after_actions(self, plans: Picks) -> None:
        acting = self.actions[SHOT][np.arange(len(self.units)), plans[..., SPOT], plans[..., SHOT]] == Action.ACT
        plans[..., CHARGE] *= ~acting

    def taken_by_friends(self, plan: Picks) -> NDArray[np.bool_]:
        return np.asarray(self.clashes[range(len(plan)), plan[:, SPOT]].any(axis=0))

    def dealt(self, plans: Picks) -> NDArray[np.int64]:
        """By plan, unit and target."""
        units, spots = np.arange(len(self.units)), plans[..., SPOT]
        harm = np.zeros((*spots.shape, max(len(self.enemies), 1)), int)
        for kind in (SHOT, CHARGE):
            picked = units, spots, plans[..., kind]
            harm[np.arange(len(plans))[:, None], units, self.aims[kind][picked]] += self.amounts[kind][picked]
        return np.concatenate([harm[..., : len(self.enemies)], self.control[units, spots]], axis=-1)

    def rows(self, plans: Picks) -> Any:
        """A sparse matrix, with a row for each plan."""
        units, spots = np.arange(len(self.units)), plans[..., SPOT]
        targets = self.curves[np.arange(len(self.sizes)), np.minimum(self.dealt(plans).sum(axis=1), self.sizes)]
        served, spends = self.served(plans), plans[..., SPENDS:]
        lift = 1 + (self.lifts[served] * spends)[..., CHARGE]
        shared = [
            self.of_spot[units, spots],
            self.of_attack[SHOT][units, spots, plans[..., SHOT]],
            self.of_attack[CHARGE][units, spots, plans[..., CHARGE]] * lift[..., None],
            (self.of_spending[served] * spends[..., None]).sum(axis=2),
            targets,
        ]
        dense = np.concatenate([*(part.sum(axis=1) for part in shared), targets.reshape(len(plans), -1)], axis=1)
        own = [
            self.spot_columns[units, spots],
            *(self.attack_columns[kind][units, spots, plans[..., kind]] for kind in (SHOT, CHARGE)),
            np.broadcast_to(self.spending_columns.ravel(), (len(plans), self.spending_columns.size)),
        ]
        common = np.append(np.arange(len(SHARED)), self.target_columns)
        columns = np.concatenate([np.broadcast_to(common, dense.shape), *own], axis=1)
        stakes = [self.stakes[kind][units, spots, plans[..., kind]] * by for kind, by in ((SHOT, 1), (CHARGE, lift))]
        values = np.concatenate([dense, np.ones(spots.shape), *stakes, spends.reshape(len(plans), -1)], axis=1)
        starts = np.arange(len(plans) + 1) * columns.shape[1]
        matrix = sparse.csr_array((values.ravel(), columns.ravel(), starts), shape=(len(plans), self.width))
        matrix.eliminate_zeros()
        return matrix
