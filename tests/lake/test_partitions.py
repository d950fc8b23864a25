import pytest
from hypothesis import given
from hypothesis import strategies as st

from football_dag.errors import UserError
from football_dag.lake.partitions import LeagueSeason, choose, season_label, slugify

KNOWN = [
    LeagueSeason("wyscout", "england-premier-league", "2017-18", "wyscout", "Premier League"),
    LeagueSeason("wyscout", "spain-la-liga", "2017-18", "wyscout", "La Liga"),
    LeagueSeason("statsbomb", "spain-la-liga", "2019-20", "statsbomb", "La Liga"),
]


@pytest.mark.parametrize("typed", ["2017-18", "2017/2018", "2017/18", "17/18", " 2017 - 2018 "])
def test_a_season_may_be_spelt_in_many_ways(typed):
    assert season_label(typed) == "2017-18"


@pytest.mark.parametrize("typed", ["", "17", "2017-20", "last"])
def test_what_is_no_season_is_refused(typed):
    with pytest.raises(UserError, match="not a season"):
        season_label(typed)


@given(st.text())
def test_any_name_gives_a_safe_folder_name_or_an_error(name):
    try:
        league_season = LeagueSeason("source", slugify(name), "2022", "tables", name)
    except UserError:
        return
    assert league_season.key.count("/") == 2
    assert not set(league_season.league) & set(".\\=*?[ '\"")


def test_a_league_is_chosen_by_any_unambiguous_part():
    assert choose(KNOWN, "Premier League") == [KNOWN[0]]
    assert choose(KNOWN, "statsbomb/spain") == [KNOWN[2]]
    with pytest.raises(UserError, match="statsbomb/spain-la-liga, wyscout/spain-la-liga"):
        choose(KNOWN, "spain")
    with pytest.raises(UserError, match="Seasons: 2017-18"):
        choose(KNOWN, "england", "2022")


def test_only_earlier_pools_of_one_series_precede():
    def pool(season, gender="men", source="statsbomb"):
        return LeagueSeason(source, "cup", season, "statsbomb", "Cup", gender).pool

    assert pool("2018").precedes(pool("2019-20"))
    assert not pool("2019").precedes(pool("2019-20"))
    assert not pool("2018", gender="women").precedes(pool("2019"))
    assert not pool("2018", source="other").precedes(pool("2019"))
