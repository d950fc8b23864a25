-- What is set against the rest of the season: the chosen matches or, if all are, the latest.
select
    sides.*,
    if(
        bool_and(chosen.number is not null) over (partition by team_id),
        sides.number >= min(sides.number) filter (sides.is_recent) over (partition by team_id),
        chosen.number is not null
    ) as is_now
from sides
left join chosen using (match_id, team_id)
where sides.is_played
