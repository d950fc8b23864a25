select
    match_id,
    shot_id,
    generate_subscripts(freeze_frame, 1) as place,
    unnest(freeze_frame, recursive := true)  -- noqa: AL03
from statsbomb_shots
