"""Passing networks: their measures, and forecasts of the passes between every pair of team-mates.

Make a `season.Season` from three frames, and hand it to `networks.by_match`, `networks.by_season`
or `forecasts.walk_forward`.
"""
