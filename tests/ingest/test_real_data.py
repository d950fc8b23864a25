"""The figures that Wyscout's and StatsBomb's open data must give."""

import json

import pytest

from football_dag.sources.statsbomb import league_season_of
from tests.ingest.variants import CORE

PROVIDERS = pytest.mark.parametrize("provider", ["wyscout", "statsbomb"])


@pytest.fixture
def sql(real_lake, provider):
    lake = real_lake(provider, select=CORE)
    return lambda query: list(lake.sql(query).itertuples(index=False, name=None))


@pytest.mark.parametrize(
    ("provider", "goals", "mismatched", "excluded"),
    [
        ("wyscout", [1017, 108, 1033, 855, 1017, 1024], [("2499781",)], []),
        ("statsbomb", [672, 170], [], [("3869420",)]),
    ],
)
def test_goals_equal_the_listed_scores(sql, goals, mismatched, excluded):
    assert [n for _, n in sql("select league, count(*) from goals group by 1 order by 1")] == goals
    assert mismatched == sql("""
        select match_id from matches left join goals using (match_id)
        group by match_id, home_goals, away_goals
        having (home_goals, away_goals) != (
            count(*) filter (team_id = home_team_id), count(*) filter (team_id = away_team_id)
        )
    """)
    assert mismatched == sql(
        "select match_id from match_quality where reason like '%listed score%'"
    )
    assert excluded == sql("select match_id from match_quality where status = 'excluded'")


@pytest.mark.parametrize(
    ("provider", "match_id", "score"),
    [("wyscout", 1694440, (1, 0)), ("statsbomb", 3869685, (3, 3))],
)
def test_the_finals_count_extra_time_and_no_shoot_out(sql, match_id, score):
    assert sql(f"select home_goals, away_goals from matches where match_id = '{match_id}'") == [
        score
    ]


@PROVIDERS
def test_every_side_has_eleven_less_those_sent_off(sql):
    counts = """
        select
            count(*) filter (s.start_minute <= g.start_minute and s.end_minute >= g.end_minute)
            + count(*) filter (s.end_reason = 'sent_off' and s.end_minute <= g.start_minute) as n
        from segments as g join stints as s using (match_id)
        group by match_id, segment_id, team_id
    """
    assert sql(f"select distinct n from ({counts})") == [(11,)]


@PROVIDERS
def test_players_act_while_they_are_on_the_pitch(sql):
    [(outside, total)] = sql("""
        select count(*) filter (s.player_id is null), count(*)
        from actions as a left join stints as s
            on a.match_id = s.match_id and a.player_id = s.player_id
            and a.minute between s.start_minute and s.end_minute
        where a.player_id is not null
    """)
    assert outside < total / 20_000


@PROVIDERS
def test_time_never_runs_backwards_and_a_goal_ends_its_segment(sql):
    assert not sql("""
        select match_id from actions
        qualify minute < lag(minute) over (partition by match_id order by action_id)
    """)
    assert not sql("""
        select match_id from shots join segments using (match_id, segment_id)
        where is_goal and minute != end_minute
    """)
    assert sql("select distinct x, y from shots where situation = 'penalty'") == [(94, 34)]


@pytest.mark.parametrize(
    ("provider", "left_backs"),
    [
        ("wyscout", "player_name in ('Jordi Alba', 'A. Robertson', 'A. Kolarov')"),
        ("statsbomb", "role = 'Left Back'"),
    ],
)
def test_left_backs_are_on_the_left_home_and_away(sql, left_backs):
    sides = sql(f"""
        select avg(start_y), avg(end_x - start_x)
        from actions join stints using (match_id, team_id, player_id) join matches using (match_id)
        where {left_backs} and type_name = 'pass' group by team_id = home_team_id
    """)
    assert len(sides) == 2
    assert all(y > 52 and forward > 0 for y, forward in sides)


@pytest.mark.parametrize("provider", ["wyscout"])
def test_names_are_unescaped_and_totals_can_be_kept_per_club(sql):
    assert sql("select distinct player_name from players where player_name like 'N. Kant%'") == [
        ("N. Kanté",)
    ]
    assert not sql(r"select player_name from players where contains(player_name, '\')")
    assert sql("""
        select count(distinct team_id) from stints
        where player_name = 'A. Sánchez' and league like 'england%'
    """) == [(2,)]


def test_every_open_statsbomb_season_has_a_name_of_its_own(real_data):
    entries = json.loads((real_data / "statsbomb/competitions.json").read_bytes())
    found = {each.key: each for each in map(league_season_of, entries)}
    assert len(found) == len(entries)
    assert found["statsbomb/uefa-womens-euro/2022"].pool.key == "statsbomb/women-national/2022"
    assert found["statsbomb/champions-league/1999-00"].kind == "club"
    assert "statsbomb/spain-la-liga/2015-16" in found
