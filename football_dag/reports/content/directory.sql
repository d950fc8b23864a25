with careers as (
    select
        player_id,
        team_id,
        sum(end_minute - start_minute) as minutes
    from stints
    group by player_id, team_id
    qualify row_number() over (partition by player_id order by minutes desc, team_id asc) = 1
),

everyone as (
    select
        'team' as page,
        team_id as id,
        team_name as name
    from teams
    union all by name
    select
        'player' as page,
        player_id as id,
        players.player_name as name,
        nullif(players.full_name, players.player_name) as full_name,
        teams.team_name,
        round(careers.minutes) as minutes
    from careers
    inner join players using (player_id)
    inner join teams using (team_id)
)

select * exclude (minutes) from everyone
order by minutes desc nulls first, name asc, id asc
