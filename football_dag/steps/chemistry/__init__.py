"""Expected threat, and the chemistry that is built on it."""
