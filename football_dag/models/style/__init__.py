"""Who plays like whom."""
