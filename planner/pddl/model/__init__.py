"""A turn as a joint choice among each unit's options, and what each is worth."""
