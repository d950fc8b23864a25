with by_role as (
    select
        team_id,
        player_id,
        role,
        sum(minutes) as minutes
    from player_match_stats
    where role is not null
    group by team_id, player_id, role
),

usual_roles as (
    select
        team_id,
        player_id,
        first(role order by minutes desc, role asc) as role
    from by_role
    group by team_id, player_id
),

statistics as (
    select
        * exclude (
            match_id, kickoff, team_name, opponent_id, opponent_name, player_name, position, role
        )
    from player_match_stats
),

-- A rate is over the minutes of the matches whose source could say.
totals as (
    select
        team_id,
        player_id,
        count(*) as matches,
        count_if(is_starter) as starts,
        sum(columns(* exclude (team_id, player_id, is_starter))),
        90 * sum(columns(* exclude (team_id, player_id, is_starter)))
        / nullif(
            sum(if(columns(* exclude (team_id, player_id, is_starter)) is null, 0, minutes)), 0
        ) as "\0_p90"  -- noqa: RF05
    from statistics
    group by team_id, player_id
),

placed as (
    select
        totals.*,
        players.position,
        coalesce(
            usual_roles.role,
            case players.position
                when 'GK' then 'goalkeeper'
                when 'DF' then 'defender'
                when 'MF' then 'midfielder'
                when 'FW' then 'forward'
            end
        ) as usual_role,
        case
            when usual_role in ('left_back', 'right_back') then 'full_back'
            when usual_role in ('left_wing', 'right_wing') then 'winger'
            else usual_role
        end as peer_group,
        totals.minutes >= greatest(180, max(totals.minutes) over () / 5) as is_ranked
    from totals
    inner join players using (player_id)
    left join usual_roles using (team_id, player_id)
),

compared as (
    select
        team_id,
        player_id,
        peer_group,
        columns('_p90$')
    from placed
    where is_ranked and peer_group is not null
),

-- Equal rates share the middle of their places.
ranked as (
    select
        team_id,
        player_id,
        statistic,
        count(*) over peers as known,
        50 * (rank() over by_rate - 1 + count(*) over by_rate) / known as percentile
    from compared unpivot (rate for statistic in (columns('_p90$')))
    window
        peers as (partition by peer_group, statistic),
        by_rate as (partition by peer_group, statistic order by rate)
),

percentiles as (
    select
        team_id,
        player_id,
        map(list(statistic), list(percentile)) as by_statistic
    from ranked
    where known >= 5
    group by team_id, player_id
)

select
    placed.*,
    placed.usual_role as role,
    count_if(placed.is_ranked) over (partition by placed.peer_group) as peers,
    percentiles.by_statistic[alias(columns('(.*)_p90'))] as "\1_percentile"  -- noqa: RF05
from placed
left join percentiles using (team_id, player_id)
