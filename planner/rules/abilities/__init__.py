"""What abilities do to a unit's and a weapon's profile."""
