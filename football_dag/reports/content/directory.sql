-- A player's teams come latest first.
with spells_at_teams as (
    select
        player_id,
        team_id,
        sum(minutes) as minutes,
        max(kickoff) as last_kickoff
    from player_match_stats
    group by player_id, team_id
),

careers as (
    select
        player_id,
        round(sum(minutes))::integer as minutes,
        list(team_id order by last_kickoff desc, team_id asc) as team_ids
    from spells_at_teams
    group by player_id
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
        players.full_name,
        careers.team_ids,
        careers.minutes
    from careers
    inner join players using (player_id)
)

select * from everyone
order by page desc, name asc, id asc
