"""The figures of docs/models/match-forecasts.md."""

import numpy as np
import pandas as pd

import football_dag
from benchmarks import forecast_fitter
from football_dag.models.forecast.priors import prior_belief
from football_dag.models.forecast.projection import project
from football_dag.models.forecast.scorelines import RESULTS, ranked_probability_score
from football_dag.models.forecast.squads import squads_of
from football_dag.models.forecast.standings import matches_left, standings
from football_dag.models.forecast.teams import teams_of
from football_dag.pipeline.rewinding import rewind
from tests.figures import assert_stated
from tests.forecast.leagues import until, walk

TABLES = ["match_forecasts", "standings"]
ENGLAND = "league like '%premier-league' and season >= '2017'"
NEW_YEAR = "fixtures.kickoff >= '2018-01-01' and season = '2017-18'"
PENALTYBLOG = 0.1991  # by `python -m benchmarks.forecast`, which installs it


def test_ranked_probability_scores(real_lake):
    def score(folder, table, where):
        rows = real_lake(folder, select=[*TABLES, table]).sql(
            f"""
            select home_win, draw, away_win, home_goals - away_goals as lead
            from {table} inner join fixtures using (source, league, season, match_id)
            where {where}
            """
        )
        assert len(rows) == {ENGLAND: 1900, NEW_YEAR: 917}[where]
        return ranked_probability_score(rows[RESULTS], rows.lead).mean()

    fixtures = real_lake("results", TABLES).table("fixtures", "england").query("season >= '2016'")
    fixtures = fixtures.sort_values("kickoff", ignore_index=True)
    leads = (fixtures.home_goals - fixtures.away_goals)[fixtures.season >= "2017"]
    from_goals = ranked_probability_score(forecast_fitter.ours(fixtures)(), leads).mean()
    assert_stated(
        "| Forecast from",
        PENALTYBLOG,
        from_goals,
        [score("results", "match_forecasts", where) for where in (ENGLAND, NEW_YEAR)],
        score("tables/understat-epl", "match_forecasts", ENGLAND),
        score("wyscout", "match_forecasts", NEW_YEAR),
        [score("results", "match_odds", where) for where in (ENGLAND, NEW_YEAR)],
    )


def from_midpoints(lake):
    """Each team's projection from half-way through its season, beside how the season ended."""
    fixtures, sides, strength = map(lake.table, ["fixtures", "forecast_sides", "team_strength"])
    ended = strength.drop_duplicates(["league", "season", "team_id"], keep="last")
    for (league, season), own in fixtures.groupby(["league", "season"]):
        is_last = (ended.league == league) & (ended.season.str[:4] == str(int(season[:4]) - 1))
        prior = prior_belief(teams_of(own), ended[is_last].assign(years_ago=1), ended[:0])
        figures = sides[(sides.league == league) & (sides.season == season)]
        then, figures = until(own, figures, own.kickoff.median().normalize())
        walked, table = walk(then, figures, prior), standings(then)
        found = project(table, matches_left(then), walked.beliefs[-1], walked.teams, 2000, 0)
        final = standings(own).set_index("team_id").loc[found.team_id]
        yield found.assign(
            season=season, final=final.points.to_numpy(), place=final["rank"].to_numpy()
        )


def test_projections_from_the_midpoints_are_calibrated(real_lake):
    rows = pd.concat(from_midpoints(real_lake("results", select=TABLES)))
    within = rows.final.between(rows.points_low, rows.points_high)
    assert_stated("# of # final totals lay within", within.mean(), len(rows))
    pace = rows.points / rows.matches_played
    steadied = rows.points + rows.matches_left * (0.7 * pace + 0.3 * pace.mean())
    errors = [
        np.sqrt(((each - rows.final) ** 2).mean()) for each in (rows.projected_points, steadied)
    ]
    assert_stated("was # points, against # for each team's pace so far, moved 30% towards", errors)
    places = pd.DataFrame(
        {"chance": chance, "came": row.place <= place}
        for row in rows.itertuples()
        for place, chance in enumerate(np.cumsum(row.place_chances)[:-1], 1)
    )
    fifths = places.groupby(np.minimum(places.chance // 0.2, 4)).mean()
    assert (fifths.chance - fifths.came).abs().max() < 0.02


def test_a_rewound_season_keeps_its_earlier_forecasts(real_lake, tmp_path):
    """Here a substitute's position is known only from his other matches."""
    lake, day = real_lake("tables/understat-epl", select=TABLES), "2017-10-01"
    then = rewind(lake, day, tmp_path / "then", build=False)
    football_dag.build(then, season="2017-18", select=TABLES)
    query = f"from match_forecasts where kickoff < '{day}' order by season, match_id"
    pd.testing.assert_frame_equal(then.sql(query), lake.sql(query), check_exact=True)


def test_the_home_edge_fell_in_empty_stadiums(real_lake):
    strength = real_lake("tables/understat-epl", select=TABLES).table("team_strength")
    before = strength.query("season == '2019-20' and round == 0").home_edge.mean()
    after = strength.query("season == '2020-21' and round == 38").home_edge.mean()
    assert_stated("home edge fell from # to # over", before, after)


def test_likely_elevens(real_lake):
    appearances = real_lake("wyscout", select=TABLES).table(
        "forecast_appearances", season="2017-18"
    )
    right = [
        [
            (guess & squad.started[seen]).sum()
            for guess in (squad.likely_eleven(seen), squad.started[seen - 1])
        ]
        for squad in squads_of(appearances, appearances[:0]).values()
        for seen in range(1, len(squad.match_ids))
    ]
    assert_stated(
        "names # of the real starters in the five leagues. The last eleven names #",
        np.mean(right, axis=0),
    )
