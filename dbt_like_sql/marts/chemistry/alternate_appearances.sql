select
    stints.match_id,
    stints.team_id,
    stints.player_id,
    alternate_rounds.is_odd_round,
    sum(stints.end_minute - stints.start_minute) as minutes
from stints
inner join alternate_rounds
    on stints.match_id = alternate_rounds.match_id and stints.team_id = alternate_rounds.team_id
where stints.player_id is not null
group by all
having minutes > 0
order by all
