"""What surrounds the table: phase bar, score, orders, caption, timeline and pop-ups."""
