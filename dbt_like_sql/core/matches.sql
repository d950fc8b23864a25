with neighbours as (
    select
        *,
        lag(manager_id ignore nulls) over season as earlier_id,
        lead(manager_id ignore nulls) over season as later_id
    from team_managers
    window season as (partition by team_id order by kickoff, match_id)
),

in_charge as (
    select
        neighbours.match_id,
        neighbours.team_id,
        managers.manager_id
    from neighbours
    inner join managers
        on managers.manager_id = coalesce(
            neighbours.manager_id,
            case when neighbours.earlier_id = neighbours.later_id then neighbours.earlier_id end
        )
)

select
    fixtures.*,
    clocks.end_minute as minutes,
    home.manager_id as home_manager_id,
    away.manager_id as away_manager_id,
    listed_matches.home_rank,
    listed_matches.away_rank
from fixtures
inner join listed_matches on fixtures.match_id = listed_matches.match_id
inner join clocks on fixtures.match_id = clocks.match_id and clocks.period_id is null
left join in_charge as home
    on fixtures.match_id = home.match_id and fixtures.home_team_id = home.team_id
left join in_charge as away
    on fixtures.match_id = away.match_id and fixtures.away_team_id = away.team_id
