-- A player is listed at the team that he last played for.
with spells_at_teams as (
    select
        stints.player_id,
        team_id,
        sum(stints.end_minute - stints.start_minute) as minutes,
        max(sides.kickoff) as last_kickoff
    from stints
    inner join sides using (match_id, team_id)
    group by all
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
