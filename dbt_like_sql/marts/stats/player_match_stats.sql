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
    played.*,
    matches.kickoff,
    if(played.team_id = matches.home_team_id, matches.away_team_id, matches.home_team_id)
        as opponent_id,
    match_roles.role,
    match_tallies.* exclude (match_id, team_id, player_id)
from played
inner join matches using (match_id)
inner join match_tallies using (match_id, team_id, player_id)
left join match_roles using (match_id, team_id, player_id)
