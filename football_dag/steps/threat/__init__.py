"""Generation of Threat: slots, fits and their scores."""
