"""From chances and ratings to points: expected tables, and expected points above replacement."""
