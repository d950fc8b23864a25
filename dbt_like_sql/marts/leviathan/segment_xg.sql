with chances as (
    select
        match_id,
        segment_id,
        sum(capped_xg order by shot_id) filter (where is_home) as home_xg,
        sum(capped_xg order by shot_id) filter (where not is_home) as away_xg
    from shot_xg
    group by match_id, segment_id
),

line_ups as (
    select
        people.match_id,
        people.segment_id,
        list(people.player_id) filter (where people.team_id = matches.home_team_id) as home_ids,
        list(people.player_id) filter (where people.team_id = matches.away_team_id) as away_ids
    from segment_players as people
    inner join matches on people.match_id = matches.match_id
    group by people.match_id, people.segment_id
)

select
    segments.match_id,
    segments.segment_id,
    segments.home_score,
    segments.away_score,
    segments.home_players,
    segments.away_players,
    matches.kickoff,
    matches.is_neutral,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_manager_id,
    matches.away_manager_id,
    segments.end_minute - segments.start_minute as minutes,
    segments.start_minute >= periods.end_minute as is_second_half,
    list_sort(coalesce(line_ups.home_ids, [])) as home_player_ids,
    list_sort(coalesce(line_ups.away_ids, [])) as away_player_ids,
    coalesce(chances.home_xg, 0) as home_xg,
    coalesce(chances.away_xg, 0) as away_xg
from segments
inner join matches on segments.match_id = matches.match_id
inner join periods on segments.match_id = periods.match_id and periods.period_id = 1
left join line_ups
    on segments.match_id = line_ups.match_id and segments.segment_id = line_ups.segment_id
left join chances
    on segments.match_id = chances.match_id and segments.segment_id = chances.segment_id
-- A match without a single shot was not recorded, which is not the same as no chances.
where segments.match_id in (select shot_xg.match_id from shot_xg)
