"""The parts of a game, its factors and stages, and the proofs that they can be searched apart."""
