description: A provider's flags on a shot that were known before the ball was struck. Null where it has no such flag.
like: stg_shot_details
skip_if_empty: the source has no further details of shots
