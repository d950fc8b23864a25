with scored as (
    select
        matches.match_id,
        format('{}-{}', matches.home_goals, matches.away_goals) as listed,
        format(
            '{}-{}',
            count(*) filter (where goals.team_id = matches.home_team_id),
            count(*) filter (where goals.team_id = matches.away_team_id)
        ) as found
    from matches
    left join goals on matches.match_id = goals.match_id
    group by matches.match_id, listed
),

sides as (
    select
        match_id,
        max(greatest(home_players, away_players)) as most,
        min(least(home_players, away_players)) filter (where segment_id = 1) as fewest_starters
    from segments
    group by match_id
),

-- Providers mislabel the odd event; more than that means that a line-up is wrong.
absentees as (
    select
        actions.match_id,
        count(*) as actions
    from actions
    anti join stints
        on
            actions.match_id = stints.match_id
            and actions.player_id = stints.player_id
            and actions.minute between stints.start_minute - 1 and stints.end_minute + 1
    where actions.player_id is not null
    group by actions.match_id
    having count(*) > 2
),

findings as (
    select
        match_id,
        'excluded' as severity,
        reason
    from match_exclusions
    union all
    select * from stg_problems
    where severity != 'excluded'
    union all
    -- A source with neither shots nor goals has nothing to hold against its scores.
    select
        match_id,
        'warning' as severity,
        format('the listed score is {}, but the events hold {}', listed, found) as reason
    from scored
    where listed != found and (exists (select 1 from goals) or exists (select 1 from shots))
    union all
    select
        match_id,
        'warning' as severity,
        format('a side has {} players on the pitch at once', most) as reason
    from sides
    where most > 11
    union all
    select
        match_id,
        'warning' as severity,
        format('{} actions are by players who were not on the pitch', actions) as reason
    from absentees
    union all
    select
        match_id,
        'warning' as severity,
        format('a side starts with {} players', fewest_starters) as reason
    from sides
    where fewest_starters < 11
    union all
    select
        match_id,
        'warning' as severity,
        format('players who are not identified, and so not rated: {}', count(*)) as reason
    from stints
    where player_id is null
    group by match_id
    union all
    select
        match_id,
        'warning' as severity,
        format('it lasts only {:.0f} minutes', minutes) as reason
    from matches
    where minutes < 80
    union all
    select
        match_id,
        'warning' as severity,
        'it has no date' as reason
    from matches
    where kickoff is null
    union all
    select
        matches.match_id,
        'warning' as severity,
        'it has no shots' as reason
    from matches
    anti join shots as own on matches.match_id = own.match_id
    where exists (select 1 from shots)
),

summaries as (
    select
        match_id,
        string_agg(reason, '; ' order by reason) filter (where severity = 'excluded') as exclusions,
        string_agg(reason, '; ' order by reason) filter (where severity = 'warning') as warnings,
        string_agg(reason, '; ' order by reason) filter (where severity = 'note') as notes
    from findings
    group by match_id
)

select
    match_id,
    case
        when fixtures.status not in ('played', 'abandoned') then 'not_played'
        when summaries.exclusions is not null then 'excluded'
        when summaries.warnings is not null then 'warning'
        else 'ok'
    end as status,
    coalesce(summaries.exclusions, summaries.warnings) as reason,
    if(summaries.exclusions is null, summaries.notes, null) as notes
from fixtures
full join summaries using (match_id)
