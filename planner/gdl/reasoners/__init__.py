"""The two ways to play by a description: a compiled network of propositions, and an interpreter."""
