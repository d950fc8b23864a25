-- Every fixture twice, once as each team saw it.
with listed as (
    select
        match_id,
        fixtures.kickoff,
        fixtures.round,
        fixtures.is_played,
        matches.minutes,
        matches.minutes is not null as is_used,
        unnest([fixtures.home_team_id, fixtures.away_team_id]) as team_id,
        unnest([fixtures.away_team_id, fixtures.home_team_id]) as opponent_id,
        unnest(if(fixtures.is_neutral, ['neutral', 'neutral'], ['home', 'away'])) as venue,
        unnest([matches.home_manager_id, matches.away_manager_id]) as manager_id,
        unnest([fixtures.home_goals, fixtures.away_goals]) as scored,
        unnest([fixtures.away_goals, fixtures.home_goals]) as conceded,
        unnest([expected_results.home_xg, expected_results.away_xg]) as xg_for,
        unnest([expected_results.away_xg, expected_results.home_xg]) as xg_against
    from fixtures
    left join matches using (match_id)
    left join expected_results using (match_id)
),

by_team as (
    select
        match_id,
        team_id,
        sum(gained) as gained
    from threat
    group by all
)

select
    listed.*,
    [0, 1, 3][2 + sign(listed.scored - listed.conceded)] as points,
    90 * created.gained / listed.minutes as xt_for,
    90 * allowed.gained / listed.minutes as xt_against,
    row_number() over (
        partition by listed.team_id
        order by listed.kickoff nulls first, listed.round, listed.match_id
    ) as number,
    listed.is_used and row_number() over (
        partition by listed.team_id, listed.is_used
        order by listed.kickoff desc, listed.round desc, listed.match_id desc
    ) <= getvariable('recent_matches') as is_recent
from listed
left join by_team as created
    on listed.match_id = created.match_id and listed.team_id = created.team_id
left join by_team as allowed
    on listed.match_id = allowed.match_id and listed.opponent_id = allowed.team_id
