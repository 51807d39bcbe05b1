"""What the script cares about. Worth is in army points, and the figures were tuned by playing it against itself."""

# Objectives
HOLDING = 9.7  # worth of a victory point scored
DENYING = 9.6  # and of one kept from the enemy
URGENCY = 0.076  # more of both with each round, as kills have less time to pay
BEYOND_THE_CAP = 0.82  # share of that worth once other objectives give all that a round can
DEFENDERS = 0.78  # share of the enemy's control on an objective that outlasts this turn
ARRIVALS = 0.28  # share of the enemy's control within a move of an objective that goes there
FRIENDS_ON_THE_WAY = 0.078  # share of the control of friends who have moved to within a turn of it
LONE_HOLDER = 4.9  # presence that is as likely as not to be driven off an objective
MIGHT = 0.06  # control that each point of a unit is as good as, while there is time to fight
ON_THE_WAY = 0.2  # share of an objective's worth for standing just short of it
DELAY = 2.7  # how quickly that falls with each turn of travel
FOOTHOLD = 1.6  # inches by which a unit steps onto an objective
ROUND_A_WALL = 0.2  # share of an objective's worth for a step along a detour
HOPED_ADVANCE = 1.9  # inches asked of an advance that cannot reach its goal

# Where to stand
FIRE = 1.0  # for the best shot from there
CLOSE_SHOT = 0.78  # more from rapid fire and melta at half range
STEADY_SHOT = 0.3  # more from heavy weapons that stand still
ASSAULT = 1.1  # for a charge that the place allows
STORMING = 0.31  # share of an objective's worth for a charge at those who hold it
CLOSING_IN = 0.39  # for being near the enemy that the unit hurts most
CROWDING = 1.4  # how quickly more enemies stop adding to the danger
UNDER_FIRE = 0.023  # for the guns that could reach it
COVERED = 0.22  # share of that which is left in cover
UNDER_CHARGE = 0.046  # for the blades that could reach it
LOCKED_IN = 0.26  # for what a unit gains, or loses, by staying in a fight

# Transports and hiding. These are rules of thumb, and were not tuned.
ABOARD = 0.12  # share of a passenger's points that getting out must gain, early in the battle
HIDING = 0.1  # share of the fire that it would draw, for which a hidden unit keeps quiet

# Whom to attack
WOUNDED = 0.15  # more for a unit that is nearly destroyed
DANGEROUS = 1.4  # more for one that hits hard for its points
HOLDERS = 1.4  # for each point of control on an objective
OVERKILL = 3.0  # times what a target has left, past which guns are kept for another

# Whether to charge
STRUCK_BACK = 0.75
SILENCING = 0.031  # for the guns of an enemy that is tied up
SHELTER = 0.07  # share of the charger's points, since an engaged unit is seldom shot
GROUND = 1.1  # for objectives reached or left

# Stratagems and abilities
COMMAND_POINT = 0.01  # share of the army's points that a side's only command point is worth
PLENTY = 3.0  # further points in hand that halve it
RATIONED = 0.12  # share of their points that units must be able to deal or suffer, for a once-a-battle ability
SHOT_AT = 0.4  # share of the harm within the enemy's reach that falls on one unit
INTERVENING = 0.6  # share of a charge's worth that is left in the enemy's turn, when its chargers strike first
INGRESS = 0.25  # share of a reserve's blows that it gains by arriving in time to walk before it charges
DUEL = 0.5  # share of a character's blows that is gained by aiming them at a leader
KEPT = 8.0  # presence that an objective has of itself, once an effect keeps it
SMALL_GAIN = 5.0  # for an extra move, a test for the enemy, and the like
