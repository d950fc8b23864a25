select
    jxt_matches.team_id,
    jxt_matches.player_a_id,
    jxt_matches.player_b_id,
    alternate_rounds.is_odd_round,
    sum(jxt_matches.shared_minutes) as shared_minutes,
    sum(jxt_matches.jxt) as jxt
from jxt_matches
inner join alternate_rounds
    on
        jxt_matches.match_id = alternate_rounds.match_id
        and jxt_matches.team_id = alternate_rounds.team_id
group by all
