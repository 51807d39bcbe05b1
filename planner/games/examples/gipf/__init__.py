"""The basic game of Kris Burm's GIPF, as the worked example of a fast `Game`."""
