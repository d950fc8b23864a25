select
    match_id,
    kickoff,
    team_id,
    player_id,
    is_starter,
    minutes,
    npxg,
    non_penalty_goals,
    xa,
    box_touches,
    progressive_passes,
    progressive_carries,
    attacking_value,
    defending_value,
    case
        when role in ('left_back', 'right_back') then 'full_back'
        when role in ('left_wing', 'right_wing') then 'winger'
        when role is not null then role
        when position = 'GK' then 'goalkeeper'
        -- Without a touch of the ball, a match with actions does not show his role.
        when touches is not null then null
        when position = 'DF' then 'defender'
        when position = 'MF' then 'midfielder'
        when position = 'FW' then 'forward'
    end as role
from player_match_stats
where minutes > 0
