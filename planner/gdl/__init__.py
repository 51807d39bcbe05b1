"""Games given as rules in GDL, the Game Description Language. Nothing of the wargame imports it."""
