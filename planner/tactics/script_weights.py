"""What the script cares about. Worth is in army points, and the figures were tuned by playing it against itself."""

# Objectives
HOLDING = 16.0  # worth of a victory point scored
DENYING = 10.0  # and of one kept from the enemy
BEYOND_THE_CAP = 0.6  # share of that worth once other objectives give all that a round can
DEFENDERS = 0.7  # share of the enemy's control on an objective that outlasts this turn
ARRIVALS = 0.4  # share of the enemy's control within a move of an objective that goes there
FRIENDS_ON_THE_WAY = 0.5
LONE_HOLDER = 1.0  # control that is as likely as not to be shot off an objective
ON_THE_WAY = 0.6  # share of an objective's worth for standing just short of it
DELAY = 0.8  # how quickly that falls with each turn of travel
FOOTHOLD = 0.5  # inches by which a unit steps onto an objective
ROUND_A_WALL = 0.1  # share of an errand's worth for a step along a detour

# Where to stand
FIRE = 1.0
LONG_SHOT = 0.6  # share of a unit's fire that reaches past its useful range
CLOSE_SHOT = 0.5  # more from rapid fire and melta at half range
STEADY_SHOT = 0.25  # more from heavy weapons that stand still
ASSAULT = 1.0  # for a charge that the place allows
CLOSING_IN = 0.5  # for being near the enemy that the unit hurts most
UNDER_FIRE = 0.1
COVERED = 0.7  # share of that which is left in cover
UNDER_CHARGE = 0.15
LOCKED_IN = 0.7  # for what a unit gains, or loses, by staying in a fight

# Whom to attack
WOUNDED = 0.5  # more for a unit that is nearly destroyed
DANGEROUS = 1.0  # more for one that hits hard for its points
HOLDERS = 6.0  # for each point of control on an objective
OVERKILL = 1.4  # times what a target has left, past which guns are kept for another

# Whether to charge
STRUCK_BACK = 0.8
SILENCING = 0.5  # for the guns of an enemy that is tied up
SILENCED = 0.5  # and for the charger's own
GROUND = 0.8  # for objectives reached or left
