"""Attacks: what they need to roll, the dice, the exact odds, and the damage."""
