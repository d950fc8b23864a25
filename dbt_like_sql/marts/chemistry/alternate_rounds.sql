with sides as (
    select
        match_id,
        kickoff,
        unnest([home_team_id, away_team_id]) as team_id
    from matches
)

select
    match_id,
    team_id,
    row_number() over (partition by team_id order by kickoff, match_id) % 2 = 1 as is_odd_round
from sides
