with timed as (
    select
        *,
        list_max(list_transform(appearances, lambda spell: spell['minute_off'])) as last_minute,
        -- Youth matches are shorter, so a match is held against the others of its season.
        greatest(60, 0.8 * least(median(last_minute) over (), 90)) as shortest_match
    from plain_matches
)

-- Plain tables have no manager ids, so a manager is known by name.
select
    match_id,
    kickoff,
    case
        when home_goals is null then 'not yet played'
        when last_minute < shortest_match then 'abandoned'
        else 'played'
    end as status,
    home_team_id,
    home_team as home_team_name,
    away_team_id,
    away_team as away_team_name,
    home_goals,
    away_goals,
    stage,
    null as round,
    false as is_neutral,
    home_manager as home_manager_id,
    home_manager as home_manager_name,
    away_manager as away_manager_id,
    away_manager as away_manager_name,
    home_rank,
    away_rank
from timed
