import json
from datetime import timedelta

import pytest

import football_dag
from football_dag.errors import UserError
from football_dag.pipeline.refreshing import refresh
from football_dag.pipeline.rewinding import rewind
from football_dag.simulation import simulate
from tests.deliveries.exports import WRITERS, Club, account, counts, plain
from tests.support import assert_same_tables, built_from_nothing

ONE, TWO, THREE = map(account, (10, 20, 30))


def test_a_rewound_lake_equals_one_built_from_the_earlier_files(built_tiny_lake, tmp_path):
    simulate(tmp_path / "files", leagues=1, teams=4, seasons=1, rounds=4)
    earlier = built_from_nothing(tmp_path / "earlier", tmp_path / "files")
    [(day,)] = earlier.rows("select min(kickoff)::date from fixtures where not is_played")[1]

    rewound = rewind(built_tiny_lake, day, tmp_path / "rewound")

    assert len(rewound.table("matches")) == 8
    assert_same_tables(rewound, earlier)


@pytest.mark.parametrize("writer", WRITERS)
def test_later_matches_are_fixtures_until_they_are_added_again(tmp_path, writer):
    (club := Club(tmp_path, writer)).add("files", ONE, TWO, THREE)
    original = club.lake
    club.lake = rewind(original, TWO.kickoff.date(), tmp_path / "rewound", build=False)

    assert club.built() == [ONE, TWO.unplayed(), THREE.unplayed()]
    assert refresh(club.lake) == ([], [])
    [league_season] = original.league_seasons()
    assert all(file.location.stat().st_nlink == 2 for file in club.lake.raw.files(league_season))
    assert counts(club.add("files")) == {"new": [20, 30]}
    assert club.built() == [ONE, TWO, THREE]


def test_a_finished_season_keeps_its_tables_and_a_far_one_is_left_out(tmp_path):
    (club := Club(tmp_path, plain)).add("2023", ONE, TWO)
    for year in (2024, 2025):
        later = ONE.kickoff + timedelta(days=365 * (year - 2023))
        club.add(str(year), account(year, kickoff=later, season=f"{year}-{year - 1999}"))
    (club.lake.root / "grids").mkdir()
    (club.lake.root / "grids/xt.json").write_text(json.dumps([[0, 0.1], [0, 0.1]]))
    (club.lake.root / "settings.toml").write_text('[xt]\ngrid = "grids/xt.json"')
    club.built()

    rewound = rewind(club.lake, "2024-08-01", tmp_path / "rewound", build=False)

    assert [each.season for each in rewound.league_seasons()] == ["2023-24", "2024-25"]
    assert rewound.settings == club.lake.settings
    built = football_dag.build(rewound, select=["fixtures"]).built
    assert built
    assert not [task for task in built if "2023-24" in str(task)]


def test_mistakes_are_named_and_nothing_is_made(built_tiny_lake, tmp_path):
    for day, out, message in [
        ("1/2/2018", tmp_path / "new", "is not a day"),
        ("1900-01-01", tmp_path / "new", "no match before 1900-01-01"),
        ("2100-01-01", built_tiny_lake.root, "is not empty"),
    ]:
        with pytest.raises(UserError, match=message):
            rewind(built_tiny_lake, day, out)
    assert not list(tmp_path.iterdir())
