-- The keeper and the ten outfield players with most minutes.
with squad as (
    select
        stints.team_id,
        player_id,
        players.position,
        sum(stints.end_minute - stints.start_minute) as minutes
    from stints
    inner join players using (player_id)
    semi join chosen using (match_id, team_id)
    group by all
),

ranked as (
    select
        *,
        coalesce(position = 'GK', false) as is_keeper,
        row_number() over (
            partition by team_id, is_keeper order by minutes desc, player_id asc
        ) as place,
        bool_or(is_keeper) over (partition by team_id) as has_keeper
    from squad
)

select
    team_id as file_of,
    player_id,
    players.player_name as name,
    ranked.position,
    player_profiles.x,
    player_profiles.y
from ranked
inner join players using (player_id)
left join player_profiles using (team_id, player_id)
where ranked.place <= if(ranked.is_keeper, 1, 11 - ranked.has_keeper::integer)
order by team_id asc, ranked.minutes desc, player_id asc
