with linked as (
    select
        fixtures.source,
        fixtures.league,
        fixtures.season,
        fixtures.match_id,
        fixtures.kickoff::date as day,
        coalesce(home.club_id, fixtures.source || ':' || fixtures.home_team_id) as home_id,
        coalesce(away.club_id, fixtures.source || ':' || fixtures.away_team_id) as away_id
    from fixtures
    left join team_links as home
        on
            (fixtures.source, fixtures.league, fixtures.season, fixtures.home_team_id)
            = (home.source, home.league, home.season, home.team_id)
    left join team_links as away
        on
            (fixtures.source, fixtures.league, fixtures.season, fixtures.away_team_id)
            = (away.source, away.league, away.season, away.team_id)
    where fixtures.is_played
),

priced as (
    select
        linked.*,
        match_odds.home_win,
        match_odds.draw,
        match_odds.away_win
    from linked
    inner join match_odds using (source, league, season, match_id)
    where match_odds.is_closing
)

-- Sources keep different time zones, so their dates may be a day apart.
select distinct on (linked.source, linked.league, linked.season, linked.match_id)
    linked.source,
    linked.league,
    linked.season,
    linked.match_id,
    priced.home_win,
    priced.draw,
    priced.away_win
from linked
inner join priced
    on
        linked.home_id = priced.home_id
        and linked.away_id = priced.away_id
        and abs(linked.day - priced.day) <= 1
order by
    linked.source, linked.league, linked.season, linked.match_id,
    priced.source != linked.source, priced.source
