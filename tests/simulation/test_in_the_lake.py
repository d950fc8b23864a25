from football_dag.simulation import planted_truth
from tests.figures import assert_stated


def test_every_simulated_match_passes_the_checks_of_real_data(demo_lake):
    quality = demo_lake(select=["match_quality"]).table("match_quality")
    assert quality.status.value_counts().to_dict() == {"ok": 336}
    assert quality.league.str.contains("simulated").all()


def test_the_stated_counts_of_a_match(demo_lake):
    sides = demo_lake(select=["team_match_stats"]).table("team_match_stats")
    assert_stated("# passes, # shots and # goals", 2 * sides[["passes", "shots", "goals"]].mean())


def test_the_truth_has_the_ids_of_the_lake(demo_lake):
    lake, truth = demo_lake(select=["stints", "players", "managers", "matches"]), planted_truth()
    for table, kind in ("players", "player"), ("managers", "manager"):
        people = lake.table(table)[[f"{kind}_id", f"{kind}_name"]]
        assert len(people.merge(getattr(truth, table))) == len(people) > 0
    stints = lake.table("stints").merge(lake.table("matches")[["match_id", "round"]])
    signed = stints.merge(truth.squads, on=["season", "team_id", "player_id"])
    assert signed["round"].between(signed.from_round, signed.to_round).sum() == len(stints)
