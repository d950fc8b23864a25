"""Football analytics from raw match events to fitted models."""
