"""The rules that an order can break."""

from enum import IntEnum, auto


class Rule(IntEnum):
    KEPT = auto()
    BATTLE_OVER = auto()
    WRONG_PHASE = auto()
    WRONG_SIDE = auto()
    UNIT_DESTROYED = auto()
    OFF_THE_TABLE = auto()
    ALREADY_ACTED = auto()
    ROLL_PENDING = auto()
    ENGAGED_MOVE = auto()
    NOT_ENGAGED = auto()
    ALREADY_ADVANCING = auto()
    NO_ROOM = auto()
    ENDS_ENGAGED = auto()
    TOO_FAR = auto()
    OFF_OBJECTIVE = auto()
    NO_SMITE = auto()
    NOT_NEAREST = auto()
    NO_TARGET = auto()
    TARGET_DESTROYED = auto()
    FELL_BACK = auto()
    NO_WEAPON = auto()
    WEAPON_USED = auto()
    NOT_ASSAULT = auto()
    PISTOLS_ONLY = auto()
    TARGET_ENGAGED = auto()
    BLAST_INTO_MELEE = auto()
    OUT_OF_RANGE = auto()
    OUT_OF_SIGHT = auto()
    LONE_OPERATIVE = auto()
    CANNOT_CHARGE = auto()
    CHARGE_TOO_FAR = auto()
    ROLL_TOO_LOW = auto()
    FIRST_STRIKES = auto()
    TARGET_NOT_ENGAGED = auto()
    MUST_FIGHT = auto()
    WRONG_STEP = auto()
    MUST_DECIDE = auto()
    MUST_DEPLOY = auto()
    WRONG_LOCATION = auto()
    OUTSIDE_ZONE = auto()
    NEAR_ENEMY = auto()
    CANNOT_SCOUT = auto()
    CANNOT_RESERVE = auto()
    RESERVES_FULL = auto()
    TOO_EARLY = auto()
    FAR_FROM_EDGE = auto()
    ENEMY_ZONE = auto()
    AIRCRAFT = auto()
    NO_TRANSPORT = auto()
    TRANSPORT_FULL = auto()
    CANNOT_EMBARK = auto()
    CANNOT_DISEMBARK = auto()
    FAR_FROM_TRANSPORT = auto()
    NO_FIRING_DECK = auto()
    NOT_HIDDEN = auto()
    NOT_CALM = auto()
    BUSY = auto()
    CANNOT_CLOSE = auto()
    MUST_CLOSE = auto()
    NO_SUCH_ACTION = auto()
    CANNOT_ACT = auto()
    NO_SITE = auto()
    WINDOW_OPEN = auto()
    FOLLOW_UP = auto()
    WRONG_MOMENT = auto()
    NOT_FOR_THIS_UNIT = auto()
    USED_UP = auto()
    TOO_FEW_POINTS = auto()
    NO_STRATAGEM_TARGET = auto()
    CONDITION_UNMET = auto()
    CANNOT_DO_IT = auto()
    NO_SUCH_ROLL = auto()
    NO_INTERVENTION = auto()


WORDING = {
    Rule.BATTLE_OVER: "the battle is over",
    Rule.WRONG_PHASE: "this order belongs to another phase",
    Rule.WRONG_SIDE: "it is the other side's turn to act",
    Rule.UNIT_DESTROYED: "a destroyed unit cannot act",
    Rule.OFF_THE_TABLE: "a unit that is not on the table cannot act or be a target",
    Rule.ALREADY_ACTED: "a unit acts once in a phase",
    Rule.ROLL_PENDING: "the unit that has just rolled must finish first",
    Rule.ENGAGED_MOVE: "an engaged unit stays or falls back",
    Rule.NOT_ENGAGED: "only an engaged unit falls back",
    Rule.ALREADY_ADVANCING: "a unit that has rolled to advance must advance or wait",
    Rule.NO_ROOM: "a footprint may not overlap another, impassable terrain or the table's edge",
    Rule.ENDS_ENGAGED: 'a move may not end within 2" of an enemy',
    Rule.TOO_FAR: "the path is longer than the unit can move",
    Rule.OFF_OBJECTIVE: "a unit holds only an objective that it touches",
    Rule.NO_SMITE: "only a unit with smite can smite",
    Rule.NOT_NEAREST: 'smite strikes the nearest visible enemy within 18"',
    Rule.NO_TARGET: "the target must be an enemy unit",
    Rule.TARGET_DESTROYED: "the target is already destroyed",
    Rule.FELL_BACK: "a unit that fell back cannot shoot or charge",
    Rule.NO_WEAPON: "no living model has a weapon for this",
    Rule.WEAPON_USED: "the weapon, or another in its place, has already been used",
    Rule.NOT_ASSAULT: "a unit that advanced fires only assault weapons",
    Rule.PISTOLS_ONLY: "an engaged unit fires only pistols, at a unit that it is engaged with",
    Rule.TARGET_ENGAGED: "others can shoot an engaged enemy only if it is a monster or vehicle",
    Rule.BLAST_INTO_MELEE: "a blast weapon never targets an engaged unit",
    Rule.OUT_OF_RANGE: "the target is out of range",
    Rule.OUT_OF_SIGHT: "the target is out of sight",
    Rule.LONE_OPERATIVE: 'a lone operative cannot be shot from beyond 12"',
    Rule.CANNOT_CHARGE: "a unit that advanced or is engaged cannot charge",
    Rule.CHARGE_TOO_FAR: 'a charge needs a target within 12"',
    Rule.ROLL_TOO_LOW: "the charge roll does not reach this target, or there is no room beside it",
    Rule.FIRST_STRIKES: "units that charged or have fights first go before the others",
    Rule.TARGET_NOT_ENGAGED: "a unit fights only an enemy that it is engaged with",
    Rule.MUST_FIGHT: "an engaged unit must fight",
    Rule.WRONG_STEP: "this order belongs to another step of the phase",
    Rule.MUST_DECIDE: "in this step each unit needs an order of its own",
    Rule.MUST_DEPLOY: "a unit must be deployed if there is room for it",
    Rule.WRONG_LOCATION: "only reserves arrive, only passengers disembark, and only units off the table deploy",
    Rule.OUTSIDE_ZONE: 'a unit deploys wholly in its zone; infiltrators may stand over 8" from the enemy and its zone',
    Rule.NEAR_ENEMY: 'it must end over 8" from every enemy',
    Rule.CANNOT_SCOUT: "only scouts that were deployed wholly in their zone make a scout move",
    Rule.CANNOT_RESERVE: "a fortification cannot be in reserve",
    Rule.RESERVES_FULL: "reserves and their passengers may have at most half the army's points",
    Rule.TOO_EARLY: "reserves arrive from round 2",
    Rule.FAR_FROM_EDGE: 'without deep strike a unit arrives wholly within 6" of an edge',
    Rule.ENEMY_ZONE: "without deep strike a unit cannot arrive in the enemy's zone before round 3",
    Rule.AIRCRAFT: "an aircraft moves only by arriving",
    Rule.NO_TRANSPORT: "the target must be one of the side's transports that can carry this unit",
    Rule.TRANSPORT_FULL: "the transport has no room for all of the unit's models",
    Rule.CANNOT_EMBARK: 'a unit embarks as a move ends within 3" of the transport, unless it was set up this turn',
    Rule.CANNOT_DISEMBARK: "a unit stays aboard if it has just embarked, or its transport advanced or fell back",
    Rule.FAR_FROM_TRANSPORT: 'a unit gets out wholly within 3", and moves on only if the transport has not moved',
    Rule.NO_FIRING_DECK: "a passenger shoots only from a firing deck, and never with a one shot weapon",
    Rule.NOT_HIDDEN: "only a unit that is hidden, or could start an action, holds its fire; others wait",
    Rule.NOT_CALM: "a unit that is engaged or has advanced cannot fire at the unseen",
    Rule.BUSY: "a unit cannot charge after starting an action, or after a rapid or forced disembarking",
    Rule.CANNOT_CLOSE: "the unit has no such move to make now",
    Rule.MUST_CLOSE: "it must end nearer its opponent and leave no fight, or else reach an enemy or objective close by",
    Rule.NO_SUCH_ACTION: "the side holds no card with this action, or cannot start it in this round or again this turn",
    Rule.CANNOT_ACT: "an action needs a steady, unengaged unit with control that has not advanced, fallen back or shot",
    Rule.NO_SITE: "the unit has no objective, area or enemy in reach that is open to this action",
    Rule.WINDOW_OPEN: "play has stopped for a stratagem or an ability: its side uses one, or waits",
    Rule.FOLLOW_UP: "the unit that has just used a stratagem or an ability must do what that allows, or wait",
    Rule.WRONG_MOMENT: "this is not the moment for that stratagem or ability",
    Rule.NOT_FOR_THIS_UNIT: "this unit cannot use that stratagem or ability",
    Rule.USED_UP: "it has been used as often as it may be; a stratagem is used once in a phase",
    Rule.TOO_FEW_POINTS: "the side has too few command points",
    Rule.NO_STRATAGEM_TARGET: "a stratagem is not for a shocked unit, or one that has had another in this phase",
    Rule.CONDITION_UNMET: "its conditions are not met, or the target does not suit it",
    Rule.CANNOT_DO_IT: "the unit is in no position to do what it would allow",
    Rule.NO_SUCH_ROLL: "the unit has no such roll to make in this phase, or a re-roll is already kept",
    Rule.NO_INTERVENTION: "an intervention is against a unit that has just charged, or one within its stated range",
}
