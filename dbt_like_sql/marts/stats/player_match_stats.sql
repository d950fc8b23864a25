with played as (
    select
        match_id,
        team_id,
        player_id,
        arg_min(position, start_minute) as position,
        bool_or(is_starter) as is_starter,
        sum(end_minute - start_minute) as minutes
    from stints
    where player_id is not null
    group by match_id, team_id, player_id
)

select
    tallies.*,
    matches.kickoff,
    if(tallies.team_id = matches.home_team_id, matches.away_team_id, matches.home_team_id)
        as opponent_id,
    coalesce(played.position, players.position) as position,
    match_roles.role,
    coalesce(played.is_starter, false) as is_starter,
    coalesce(played.minutes, 0) as minutes
from match_tallies as tallies
inner join matches using (match_id)
inner join players using (player_id)
left join played using (match_id, team_id, player_id)
left join match_roles using (match_id, team_id, player_id)
-- Where the clock stops at 90, a late substitute has no stint, and may still score.
where played.minutes > 0 or tallies.shots > 0 or tallies.assists > 0 or tallies.key_passes > 0
