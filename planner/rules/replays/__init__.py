"""From what happens in a battle to its replay."""
