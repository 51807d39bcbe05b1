"""A battle as an environment for reinforcement learning."""
