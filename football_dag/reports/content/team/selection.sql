-- Who plays more, and who less: those whose share of the minutes moved by a third or more.
with available as (
    select
        team_id,
        sum(minutes) filter (is_now) as now,
        sum(minutes) filter (not is_now) as rest
    from compared
    group by team_id
),

played as (
    select
        team_id,
        stats.player_id,
        sum(if(compared.is_now, stats.minutes, 0)) as now,
        sum(if(compared.is_now, 0, stats.minutes)) as rest
    from match_counts as stats
    inner join compared using (match_id, team_id)
    where stats.appearance is not null
    group by all
),

shares as (
    select
        team_id as file_of,
        played.player_id,
        played.now / available.now as now,
        played.rest / available.rest as rest
    from played
    inner join available using (team_id)
)

select * from shares
where abs(now - rest) >= 1 / 3
order by file_of asc, now - rest desc, player_id asc
