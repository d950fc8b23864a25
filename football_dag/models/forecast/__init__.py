"""Results and final tables, forecast from what was known before kick-off."""
