select
    match_id,
    x,
    y,
    situation = 'penalty' as is_penalty
from stg_shots
