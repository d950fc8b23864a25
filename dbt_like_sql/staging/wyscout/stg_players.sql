select
    player_id,
    coalesce(nullif(short_name, ''), full_name) as player_name,
    full_name,
    case when role_code = 'MD' then 'MF' when role_code in ('GK', 'DF', 'FW') then role_code end
        as position,
    birth_date,
    case when foot in ('left', 'right', 'both') then foot end as foot
from wyscout_players
