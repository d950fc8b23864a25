"""Data that comes from a library: kloppy's datasets, and the manual's recipes."""

import json
import re
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import kloppy
import pandas as pd
import pytest

import football_dag
from football_dag.errors import UserError
from tests.providers import scripted_match as match
from tests.providers import write_kloppy, write_statsbomb
from tests.support import CHECKOUT

NAMED = {"league": "Utopia League", "season": "2023-24"}
KLOPPYS_FILES = Path(kloppy.__file__).parent / "tests" / "files"
PLAY = "period_id, time_seconds, team_id, player_id, type_name, result_name, start_x, start_y"


@pytest.fixture(scope="module")
def recipes():
    names = {}
    page = (CHECKOUT / "docs" / "data.md").read_text("utf-8")
    for block in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S):
        exec(block, names)
    return SimpleNamespace(**names)


class Statsbombpy:
    """Answers as `statsbombpy.sb` does with `fmt="dict"`."""

    def __init__(self):
        self.files, self.downloads = write_statsbomb.open_data(), 0

    def matches(self, competition_id, season_id, fmt):
        listed = self.files[f"matches/{competition_id}/{season_id}.json"]
        return {each["match_id"]: each for each in listed}

    def events(self, match_id, fmt):
        self.downloads += 1
        return {each["id"]: each for each in self.files[f"events/{match_id}.json"]}

    def lineups(self, match_id, fmt):
        return {each["team_id"]: each for each in self.files[f"lineups/{match_id}.json"]}


def socceraction(lake):
    """A loader, and a converter that has the away side attack leftwards, for the lake's match."""
    actions = lake.table("actions").astype({"team_id": int, "player_id": int})
    away = actions.team_id == 2
    actions.loc[away, ["start_x", "end_x"]] = 105 - actions[["start_x", "end_x"]]
    actions.loc[away, ["start_y", "end_y"]] = 68 - actions[["start_y", "end_y"]]
    columns = [*PLAY.split(", "), "action_id", "bodypart_name", "end_x", "end_y"]
    game = {"game_id": 1, "home_team_id": 1, "away_team_id": 2, "game_date": datetime(2024, 1, 13)}
    players = [
        {"player_id": player, "player_name": match.name_of(player), "team_id": player // 100}
        | {"is_starter": on == 0, "minutes_played": round(off - on)}
        for player, (on, off) in match.spells().items()
    ]
    loader = SimpleNamespace(
        games=lambda *_: pd.DataFrame([game]),
        events=lambda _: None,
        teams=lambda _: pd.DataFrame(match.TEAMS.items(), columns=["team_id", "team_name"]),
        players=lambda _: pd.DataFrame(players),
    )
    return loader, lambda *_: actions[columns].copy()


def test_a_match_goes_through_statsbombpy_and_then_through_spadl_unchanged(recipes, tmp_path):
    lake, client = football_dag.Lake(tmp_path / "lake"), Statsbombpy()
    for _ in range(2):
        recipes.save_statsbomb(client, 5, 6, tmp_path / "statsbomb")
    assert client.downloads == 1
    football_dag.add(lake, tmp_path / "statsbomb")
    football_dag.build(lake, select=["match_quality"])

    recipes.save_spadl(*socceraction(lake), 5, 6, "Spadl", "2023-24", tmp_path / "spadl")
    football_dag.add(lake, tmp_path / "spadl")
    football_dag.build(lake, select=["match_quality"])
    assert lake.table("match_quality").status.tolist() == ["ok", "ok"]
    assert lake.table("matches")[["home_goals", "away_goals"]].values.tolist() == [[2, 1]] * 2
    pd.testing.assert_frame_equal(
        *(
            lake.sql(f"select {PLAY} from actions where source = '{source}' order by action_id")
            for source in ("spadl", "statsbomb")
        )
    )


def test_a_dataset_without_an_id_is_the_same_match_each_time(tmp_path):
    lake = football_dag.Lake(tmp_path)
    for _ in range(2):
        dataset = write_kloppy.dataset()
        dataset.metadata.game_id = dataset.metadata.date = None
        [added] = football_dag.add(lake, [dataset], **NAMED)
    [file] = lake.raw.files(added.league_season)
    assert "placeholder" in json.loads(file.location.read_bytes())["problems"][0]["reason"]


def test_datasets_need_no_league_or_season_and_move_when_given_them(tmp_path, caplog):
    dated, undated = write_kloppy.dataset(), write_kloppy.dataset()
    undated.metadata.game_id = undated.metadata.date = None
    added = football_dag.add(tmp_path, [dated, undated])
    keys = ["other/unnamed-league/1900", "other/unnamed-league/2023-24"]
    assert [each.league_season.key for each in added] == keys
    assert "Filed under Unnamed league" in caplog.text

    dated.metadata.date = dated.metadata.date.replace(hour=0)
    assert football_dag.add(tmp_path, dated, league="Utopia")[0].passed_over
    football_dag.add(tmp_path, dated, league="Utopia", replace=True)
    left = football_dag.Lake(tmp_path).league_seasons()
    assert [each.key for each in left] == [keys[0], "other/utopia/2023-24"]


def test_what_is_not_an_event_dataset_is_refused(tmp_path):
    with pytest.raises(UserError, match="kloppy event datasets, not a DataFrame"):
        football_dag.add(tmp_path, pd.DataFrame({"x": [1]}), **NAMED)


@pytest.mark.skipif(not KLOPPYS_FILES.exists(), reason="this kloppy ships without its samples")
@pytest.mark.filterwarnings("ignore")
def test_kloppys_own_samples(recipes, tmp_path):
    from kloppy import datafactory, impect, metrica

    def files(*names):
        return [KLOPPYS_FILES / name for name in names]

    lake = football_dag.Lake(tmp_path)
    recipes.add_sportec(lake, *files("sportec_events.xml", "sportec_meta.xml"))
    for dataset in (
        datafactory.load(*files("datafactory_events.json")),
        impect.load(*files("impect_events.json", "impect_lineups.json")),
        metrica.load_event(*files("metrica_events.json", "epts_metrica_metadata.xml")),
    ):
        dataset.metadata.date = datetime(2024, 1, 13)
        football_dag.add(lake, dataset, **NAMED)
    football_dag.build(lake, select=["shots", "goals"])
    shots = lake.sql("select source, count(*), avg(x) > 80 from shots group by 1 order by 1")
    assert shots.values.tolist() == [
        ["datafactory", 20, True],
        ["impect", 22, True],
        ["metrica", 20, True],
        ["sportec", 5, True],
    ]
    goals = lake.sql("select count(*) from goals where source = 'datafactory' group by team_id")
    assert sorted(goals.iloc[:, 0]) == [2, 4]
