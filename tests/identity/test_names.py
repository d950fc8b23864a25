import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from football_dag.decisions.names import pick_player, pick_team
from football_dag.errors import UserError

CLUBS = ["Manchester City", "Manchester United", "Tottenham Hotspur", "Paris Saint-Germain"]
CLUBS += ["Milan", "Inter Milan", "Sporting Gijón", "SPAL", "Borussia M'gladbach", "QPR"]
TEAMS = pd.DataFrame({"team_id": [str(i) for i in range(len(CLUBS))], "team_name": CLUBS})
PLAYERS = pd.DataFrame(
    [
        ("1", "K. Mbappé", "Kylian Mbappé Lottin", "Paris Saint-Germain"),
        ("1", "K. Mbappé", "Kylian Mbappé Lottin", "Monaco"),
        ("2", "E. Hazard", "Eden Hazard", "Chelsea"),
        ("3", "T. Hazard", "Thorgan Hazard", "Borussia M'gladbach"),
        ("4", "M. Ødegaard", None, "Arsenal"),
        ("5", "Marcelo", None, "Real Madrid"),
        ("6", "Marcelo", None, "Olympique Lyonnais"),
        ("7", "J. Guðmunds\xadson", None, "Burnley"),
        ("8", "Mohamed Salah", "Mohamed Salah Ghaly", "Liverpool"),
        ("9", "Rodri", "Rodrigo Hernández Cascante", "Villarreal"),
        ("10", "J. Rodríguez", "Jay Rodriguez", "Burnley"),
        ("11", "Salah Eddine", None, "Tottenham Hotspur"),
    ],
    columns=["player_id", "player_name", "full_name", "team_name"],
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("man city", "Manchester City"),
        (" TOTTENHAM ", "Tottenham Hotspur"),
        ("man utd", "Manchester United"),
        ("spurs", "Tottenham Hotspur"),
        ("psg", "Paris Saint-Germain"),
        ("milan", "Milan"),
        ("AC Milan", "Milan"),
        ("queens park rangers", "QPR"),
        ("gijon", "Sporting Gijón"),
        ("1", "Manchester United"),
    ],
)
def test_teams_resolve(typed, name):
    assert pick_team(TEAMS, typed).team_name == name


@pytest.mark.parametrize(
    "names", [("Inter Milan", "Internazionale"), ("Bayern Munich", "Bayern München")]
)
def test_a_club_is_found_in_english_and_in_its_own_language(names):
    for typed, stored in (names, names[::-1]):
        teams = pd.DataFrame({"team_id": list("abc"), "team_name": ["Milan", "München", stored]})
        assert pick_team(teams, typed).team_name == stored
        with pytest.raises(UserError, match="No team"):
            pick_team(teams, "inter miami")


@pytest.mark.parametrize(
    ("typed", "player_id"),
    [
        ("mbappe", "1"),
        ("eden hazard", "2"),
        ("t hazard", "3"),
        ("odegaard", "4"),
        ("Oedegaard", "4"),
        ("marcelo real", "5"),
        ("mbappe psg", "1"),
        ("Gudmundsson", "7"),
        ("M. Salah", "8"),
        ("rodri", "9"),
        ("salah", "8"),
        ("salah spurs", "11"),
    ],
)
def test_players_resolve(typed, player_id):
    assert pick_player(PLAYERS, typed).player_id == player_id


def test_a_player_at_two_clubs_is_one_choice_and_his_first_row_wins():
    assert pick_player(PLAYERS, "mbappe").team_name == "Paris Saint-Germain"


def test_an_ambiguous_name_lists_the_choices():
    with pytest.raises(UserError, match=r"(?s)Real Madrid, id 5.*Lyonnais, id 6"):
        pick_player(PLAYERS, "Marcelo")


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [("man untied", "Manchester United"), ("totenham", "Tottenham")],
)
def test_an_unknown_name_suggests_the_nearest(typed, nearest):
    with pytest.raises(UserError, match=f"The nearest:\n  {nearest}"):
        pick_team(TEAMS, typed)


def test_the_same_id_in_two_sources_is_two_teams():
    teams = pd.concat([TEAMS.assign(source=s, league=s) for s in ("opta", "wyscout")])
    with pytest.raises(UserError, match=r"(?s)id opta:0.*id wyscout:0"):
        pick_team(teams, "man city")
    with pytest.raises(UserError, match="more than one"):
        pick_team(teams, "0")
    assert pick_team(teams, "wyscout:0").source == "wyscout"


def test_a_bare_club_is_its_mens_team_unless_only_the_women_can_answer():
    names = ["Chelsea", "Chelsea FCW", "Manchester United", "Manchester United"]
    teams = pd.DataFrame({"team_id": list("abcd"), "team_name": names})
    teams["gender"] = ["men", "women"] * 2
    typed = ["chelsea", "chelsea women", "man utd", "man utd women"]
    assert [pick_team(teams, each).team_id for each in typed] == list("abcd")
    assert pick_team(teams.assign(ability=[0, 1] * 2), "chelsea").team_id == "b"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=12), st.integers(0, len(PLAYERS)))
def test_any_text_gives_a_player_or_a_message(typed, known):
    try:
        assert pick_player(PLAYERS.head(known), typed).player_id in set(PLAYERS.player_id)
    except UserError as error:
        assert typed in str(error)
