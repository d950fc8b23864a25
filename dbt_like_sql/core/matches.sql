-- Providers give a manager several ids, and for the odd match name his assistant or a stranger.
with named as (
    select
        team_managers.match_id,
        team_managers.kickoff,
        team_managers.team_id,
        team_managers.manager_id,
        managers.manager_name,
        count(*) over (partition by team_managers.team_id) as team_matches,
        count(managers.manager_id)
            over (partition by team_managers.team_id, managers.manager_id) as own_matches
    from team_managers
    left join managers using (manager_id)
),

neighbours as (
    select
        *,
        lag(manager_name ignore nulls) over season as earlier,
        lead(manager_name ignore nulls) over season as later,
        first_value(manager_name)
            over (partition by team_id order by own_matches desc, manager_id asc) as most_named,
        team_matches <= 8
        and (select avg(fixtures.is_neutral::int) > 0.5 from fixtures) as is_tournament
    from named
    window season as (partition by team_id order by kickoff, match_id)
),

usual_ids as (
    select distinct on (team_id, manager_name)
        team_id,
        manager_name,
        manager_id
    from named
    order by team_id asc, manager_name asc, own_matches desc, manager_id asc
),

in_charge as (
    select
        neighbours.match_id,
        neighbours.team_id,
        usual_ids.manager_id
    from neighbours
    inner join usual_ids
        on neighbours.team_id = usual_ids.team_id and usual_ids.manager_name = case
            when neighbours.is_tournament then neighbours.most_named
            when neighbours.earlier = neighbours.later then neighbours.earlier
            else neighbours.manager_name
        end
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
