with valued as (
    select
        *,
        count(action_value) over () > 0 as has_actions,
        if(has_actions, action_value, npxg + coalesce(xa, 0)) as value
    from player_match_stats
)

select
    match_id,
    kickoff,
    team_id,
    opponent_id,
    opponent_name,
    player_id,
    minutes,
    value,
    if(has_actions, 'action_value', 'npxg_and_xa') as measure,
    count(*) over so_far as appearance,
    sum(minutes) over recent as rolling_minutes,
    -- Less than a match's worth of minutes would make a wild rate.
    case when rolling_minutes >= 90 then 90 * sum(value) over recent / rolling_minutes end
        as rolling_value_p90,
    case
        when sum(minutes) over so_far >= 90
            then 90 * sum(value) over so_far / sum(minutes) over so_far
    end as season_value_p90
from valued
where value is not null
window
    so_far as (partition by player_id order by kickoff, match_id rows unbounded preceding),
    recent as (
        partition by player_id
        order by kickoff, match_id
        rows getvariable('forecast_form_matches') - 1 preceding -- noqa: PRS
    )
