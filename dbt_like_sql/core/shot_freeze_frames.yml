description: Where the other players stood when a shot was struck, in the shooter's frame.
like: stg_freeze_frames
skip_if_empty: the source has no freeze frames
