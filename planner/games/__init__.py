"""Games written in Python, and the search on them."""
