"""The `effects` language, in which abilities, army rules, enhancements and stratagems are written: docs/effects.md."""
