with line_ups as (
    select
        match_id,
        segment_id,
        team_id,
        list_sort(list(player_id)) as player_ids
    from segment_players
    group by all
),

chances as (
    select
        match_id,
        segment_id,
        team_id,
        sum(capped_xg order by shot_id) as xg
    from shot_xg
    group by all
)

select
    segments.*,
    matches.kickoff,
    matches.is_neutral,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_manager_id,
    matches.away_manager_id,
    segments.end_minute - segments.start_minute as minutes,
    segments.start_minute >= periods.end_minute as is_second_half,
    coalesce(home.player_ids, []) as home_player_ids,
    coalesce(away.player_ids, []) as away_player_ids,
    coalesce(home_chances.xg, 0) as home_xg,
    coalesce(away_chances.xg, 0) as away_xg
from segments
inner join matches on segments.match_id = matches.match_id
inner join periods on segments.match_id = periods.match_id and periods.period_id = 1
left join line_ups as home
    on (segments.match_id, segments.segment_id, matches.home_team_id)
        = (home.match_id, home.segment_id, home.team_id)
left join line_ups as away
    on (segments.match_id, segments.segment_id, matches.away_team_id)
        = (away.match_id, away.segment_id, away.team_id)
left join chances as home_chances
    on (segments.match_id, segments.segment_id, matches.home_team_id)
        = (home_chances.match_id, home_chances.segment_id, home_chances.team_id)
left join chances as away_chances
    on (segments.match_id, segments.segment_id, matches.away_team_id)
        = (away_chances.match_id, away_chances.segment_id, away_chances.team_id)
-- A match without a single shot was not recorded, which is not the same as no chances.
where segments.match_id in (select chances.match_id from chances)
