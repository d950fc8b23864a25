with chances as (
    select
        match_id,
        shots.team_id,
        unnest([shots.player_id, shots.assist_player_id]) as player_id,
        unnest([shot_xg.xg, 0]) as xg,
        unnest([shot_xg.xg * (shots.situation != 'penalty')::integer, 0]) as npxg,
        unnest([0, shot_xg.xg * (shots.assist_player_id is not null)::integer]) as xa
    from shots
    inner join shot_xg using (match_id, shot_id)
),

expected as (
    select
        match_id,
        team_id,
        coalesce(player_id, '') as player_id,
        sum(columns(['xg', 'npxg', 'xa']))
    from chances
    group by all
),

-- Where anybody in a match has a figure, the others have zero.
with_shots as (
    select distinct
        match_id,
        0 as zero
    from shot_xg
),

with_values as (
    select distinct
        match_id,
        0 as zero
    from player_match_values
)

select
    match_counts.*,
    coalesce(expected.xg, with_shots.zero) as xg,
    coalesce(expected.npxg, with_shots.zero) as npxg,
    coalesce(expected.xa, with_shots.zero) + 0 * match_counts.key_passes as xa,
    coalesce(columns(valued.* exclude (match_id, team_id, player_id)), with_values.zero)
from match_counts
left join expected using (match_id, team_id, player_id)
left join player_match_values as valued using (match_id, team_id, player_id)
left join with_shots using (match_id)
left join with_values using (match_id)
