"""Finding people: one result for each, by the names that the commands accept."""
# ruff: noqa: RUF001

import shutil

import pytest

from football_dag import Lake, build
from football_dag.models.identity import spelling

HITS = """async text => matching(await everyone(), text).map(hit => [hit.name, hit.team_name])"""


@pytest.fixture(scope="module")
def lake(real_lake, tmp_path_factory):
    """Every source of players at once, put together from the lakes that are built."""
    root = tmp_path_factory.mktemp("sources") / "lake"
    for folder in ("wyscout", "statsbomb", "tables/understat-epl"):
        ignored = shutil.ignore_patterns("report", "origins.json", ".*")
        shutil.copytree(real_lake(folder).root, root, dirs_exist_ok=True, ignore=ignored)
    build(root)
    return Lake(root)


@pytest.fixture
def reader(lake, reader_of):
    reader = reader_of(lake)
    reader.open("index")
    return reader


def test_the_closest_name_comes_first(reader):
    meant = {
        "Rodri": "Rodri",
        "Marcelo": "Marcelo",
        "Pedro": "Pedro",
        "kane tottenham": "Kane",
        "M. Salah": "Salah",
        "Oedegaard": "degaard",
        "Gudmundsson": "mundsson",
        "spurs": "Tottenham",
        "bayern munich": "Bayern",
    }
    for typed, name in meant.items():
        first = reader.run(HITS, typed)[0][0]
        assert first == name if typed == name else name in first, typed


def test_a_person_is_one_result_with_all_his_seasons(lake, reader):
    assert len(reader.run(HITS, "harry kane")) == 1
    reader.page.get_by_label("Find a team or player").fill("harry kane")
    reader.page.keyboard.press("Enter")
    reader.page.wait_for_url("**/player.html*")
    reader.settled()
    seasons = lake.sql("from player_stats where player_name in ('Harry Kane', 'H. Kane')")
    assert len(reader.rows("#seasons")) == len(seasons) > seasons["source"].nunique() == 3


def test_a_long_list_says_that_it_goes_on(reader):
    reader.page.get_by_label("Find a team or player").fill("silva")
    reader.page.locator(".found button", has_text="more").click()
    reader.page.locator(".found a").nth(10).wait_for()


def test_a_players_row_at_one_club_opens_his_page_at_that_club(lake, reader):
    [season] = [each for each in lake.league_seasons("england-p") if each.source == "wyscout"]
    for club in ("Manchester United", "Arsenal"):
        query = "select team_id from teams where team_name = ?"
        team_id = lake.sql(query, [club], within=[season]).iloc[0, 0]
        page = reader.open("team", season=season.key, id=team_id)
        page.locator("#squad a", has_text="Sánchez").click()
        page.wait_for_url("**/player.html*")
        assert reader.settled().inner_text(".summary").startswith(club)


def test_the_page_reads_and_fits_names_as_the_commands_do(lake, reader):
    names = (
        lake.sql(
            "select player_name from players union select full_name from players "
            "union select team_name from teams order by 1"
        )
        .iloc[:, 0]
        .tolist()
    )
    typed = [*names, *map(str.upper, names), "Guðmunds\xadson", "N''Dow", "O’Neill"]
    assert reader.run("all => all.map(words)", typed) == [list(spelling.words(t)) for t in typed]

    spurs, kane = spelling.team_keys(["Tottenham Hotspur FC"]), ["H. Kane", "Harry Edward Kane"]
    subjects = [(spurs, None), (spelling.player_keys(kane), spurs)]
    texts = ["kane", "h kane", "har ka", "kane spurs", "ka tot", "fc spurs", "t h f", "kane city"]
    cases = [(spelling.words(text), *subject) for text in texts for subject in subjects]
    fits = "cases => cases.map(each => fit(...each)).map(n => (n == Infinity ? null : n))"
    assert reader.run(fits, cases) == [spelling.fit(*case) for case in cases]
