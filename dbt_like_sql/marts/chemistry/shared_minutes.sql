select
    a.match_id,
    a.team_id,
    a.player_id as player_a_id,
    b.player_id as player_b_id,
    sum(
        least(a.end_minute, b.end_minute) - greatest(a.start_minute, b.start_minute)
    ) as shared_minutes
from stints as a
inner join stints as b on a.match_id = b.match_id and a.team_id = b.team_id
where
    a.player_id < b.player_id
    and least(a.end_minute, b.end_minute) > greatest(a.start_minute, b.start_minute)
group by all
