with played as (
    select
        player_id,
        sum((end_minute - start_minute)::decimal(18, 9)) as minutes
    from stints
    group by player_id
)

select
    shots.match_id,
    shots.shot_id,
    matches.kickoff,
    if(shots.is_home, matches.away_team_id, matches.home_team_id) as opponent_id,
    case when not matches.is_neutral then if(shots.is_home, 'home', 'away') end as venue,
    (segments.home_score - segments.away_score) * if(shots.is_home, 1, -1) as lead,
    players.foot in ('left', 'right') and players.foot != build_up.foot as is_weak_foot,
    (build_up.foot = 'right') = (shots.y > 34) and abs(shots.y - 34) > 4 as is_inside_foot,
    -- Everyone starts with three matches of one shot each.
    (count(*) over (partition by shots.player_id) + 3) / (played.minutes / 90 + 3)
        as shooter_shots_p90
from shots
inner join matches on shots.match_id = matches.match_id
inner join segments on shots.match_id = segments.match_id and shots.segment_id = segments.segment_id
left join played on shots.player_id = played.player_id
left join players on shots.player_id = players.player_id
left join shot_build_up as build_up
    on shots.match_id = build_up.match_id and shots.shot_id = build_up.shot_id
