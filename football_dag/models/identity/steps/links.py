"""Link the lake's teams across sources, and then its players."""

import pandas as pd

from football_dag.models.identity.clubs import link_teams
from football_dag.models.identity.groups import Groups
from football_dag.models.identity.overrules import FILE, read_overrules
from football_dag.models.identity.people import link_players
from football_dag.pipeline.inputs import Inputs, Outputs

SIDES = """
    create temp table sides as
    select
        source, league, season, gender, kind, match_id,
        kickoff::date - date '1970-01-01' as day,
        unnest([home_team_id, away_team_id]) as team_id,
        source || ':' || unnest([home_team_id, away_team_id]) as team,
        source || ':' || unnest([away_team_id, home_team_id]) as opponent,
        unnest([[home_goals, away_goals], [away_goals, home_goals]]) as score
    from fixtures inner join series using (source, league, season)
    where is_played
"""
APPEARANCES = """
    create temp table appearances as
    select
        source || ':' || player_id as key, team, kind, season, day,
        sum(end_minute - start_minute) as minutes
    from stints inner join sides using (source, league, season, match_id, team_id)
    where player_id is not null
    group by all
"""
PLAYERS = """
    select
        source || ':' || player_id as key, source, min(gender) as gender,
        list_distinct(list(player_name) || list(full_name)) as names,
        arg_max(player_name, (season, league)) as usual_name,
        arg_max(position, (season, league)) as position,
        min(birth_date) - date '1970-01-01' as birth_day
    from players inner join series using (source, league, season)
    group by all order by key
"""
TEAMS = """
    with squads as (
        select team as key, list_distinct(flatten(list(names))) as players
        from (select distinct key, team from appearances) inner join named using (key)
        group by all
    ),

    met as (select team as key, list_distinct(list(opponent)) as opponents from sides group by all),

    listed as (
        select
            source || ':' || team_id as key, source, min(gender) as gender, min(kind) as kind,
            list_distinct(list(team_name)) as names
        from teams inner join series using (source, league, season)
        group by all
    )

    select listed.*, coalesce(players, []) as players, coalesce(opponents, []) as opponents
    from listed left join squads using (key) left join met using (key)
    order by key
"""
# Sources differ in their time zones, so a match may be a day apart.
RESULTS = """
    select
        a.team as a, b.team as b, count(*) as played, count(*) filter (a.score = b.score) as agreed
    from sides as a
    inner join (select *, unnest([day - 1, day, day + 1]) as near_day from sides) as b
        on a.gender = b.gender and a.kind = b.kind and a.day = b.near_day and a.source < b.source
    group by all having agreed > 0
"""
SPELLS = """
    select key, club_id, kind = 'national' as is_national, min(day) first_day, max(day) last_day
    from appearances inner join clubs using (team)
    where day is not null
    group by key, club_id, kind, season
"""
TOGETHER = """
    with fielded as (
        select *, split_part(key, ':', 1) as source, minutes / max(minutes) over side as share
        from appearances inner join clubs using (team)
        window side as (partition by team, day)
    ),

    pairs as materialized (
        select
            a.key as a, b.key as b, a.source as source_a, b.source as source_b, a.day,
            1 - abs(a.share - b.share) as closeness
        from fielded as a
        inner join (select *, unnest([day - 1, day, day + 1]) as near_day from fielded) as b
            on a.club_id = b.club_id and a.day = b.near_day and a.source < b.source
    ),

    of_a as (select a, source_b, count(distinct day) as matches_a from pairs group by all),

    of_b as (select b, source_a, count(distinct day) as matches_b from pairs group by all)

    select
        a, b, count(*) as matches,
        sum(closeness) / (max(matches_a) + max(matches_b) - count(*)) as agreement
    from pairs inner join of_a using (a, source_b) inner join of_b using (b, source_a)
    group by all
"""


def run(inputs: Inputs) -> Outputs:
    connection, file = inputs.connection, inputs.root / FILE
    connection.register("series", pd.DataFrame(inputs.members))
    connection.execute(f"{SIDES}; {APPEARANCES}")
    players = inputs.sql(PLAYERS)
    connection.register("named", players)
    teams = inputs.sql(TEAMS)
    known = {"player": set(players["key"]), "team": set(teams["key"])}
    overrules = read_overrules(file.read_bytes() if file.exists() else b"", known)

    clubs = link_teams(teams, inputs.sql(RESULTS), overrules["team"])
    ids = {"team": teams["key"], "club_id": teams["key"].map(clubs.name)}
    connection.register("clubs", pd.DataFrame(ids))
    people = link_players(players, inputs.sql(SPELLS), inputs.sql(TOGETHER), overrules["player"])
    return {
        "player_links": _links(inputs, "player", "person_id", people),
        "team_links": _links(inputs, "team", "club_id", clubs),
    }


def _links(inputs: Inputs, kind: str, column: str, groups: Groups) -> pd.DataFrame:
    rows = inputs.table(f"{kind}s", ["source", "league", "season", f"{kind}_id", f"{kind}_name"])
    keys = [f"{source}:{each}" for source, each in rows[["source", f"{kind}_id"]].to_numpy()]
    return rows.assign(
        **{column: list(map(groups.name, keys)), "evidence": list(map(groups.evidence.get, keys))}
    )
