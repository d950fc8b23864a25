with sides as (
    select
        kickoff,
        match_id,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_team_name, away_team_name]) as team_name
    from fixtures
)

select distinct on (team_id)
    team_id,
    team_name
from sides
where team_id is not null
order by team_id asc, kickoff desc, match_id desc
