import pytest

from football_dag.decisions.lineup import lineup
from football_dag.decisions.names import find_player, find_team
from football_dag.decisions.scout import Filters, scout
from tests.figures import assert_stated

# The fifteen pairs with the most JxT in 2017/18, by the article that defined it.
PUBLISHED_PAIRS = [
    {"K. De Bruyne", "R. Sterling"},
    {"L. Messi", "L. Suárez"},
    {"D. Payet", "F. Thauvin"},
    {"F. Kessié", "Suso"},
    {"Y. Sabaly", "Malcom"},
    {"Fàbregas", "E. Hazard"},
    {"T. Hazard", "L. Stindl"},
    {"M. Brozović", "I. Perišić"},
    {"Cédric Soares", "D. Tadić"},
    {"M. Hamšík", "L. Insigne"},
    {"C. Eriksen", "H. Kane"},
    {"K. De Bruyne", "David Silva"},
    {"R. Freuler", "A. Gómez"},
    {"David Silva", "R. Sterling"},
    {"Marcelo", "T. Kroos"},
]


@pytest.mark.parametrize("source", ["wyscout", "statsbomb"])
def test_the_own_box_is_worth_little_and_losing_the_ball_matters(request, source):
    lake = request.getfixturevalue(source)
    assert lake.table("xt_grid").query("x < 17").xt.between(0, 0.02).all()
    scores = lake.table("xt_scores")
    assert (scores.query("baseline == 'the ball is never lost'").difference_high < 0).all()
    assert (scores.value < 1.04 * scores.baseline_value).all()


def test_the_published_top_pairs_are_ours(wyscout):
    top = (
        wyscout.table("jxt_pairs", season="2017-18")
        .query("shared_minutes >= 900")
        .nlargest(30, "jxt")
    )
    is_published = [{p.player_a_name, p.player_b_name} in PUBLISHED_PAIRS for p in top.itertuples()]
    assert sum(is_published[:15]) >= 10
    assert sum(is_published) >= 13
    assert_stated(
        "# of the article's top 15 are in our top 15 and # in our top 30",
        sum(is_published[:15]),
        sum(is_published),
    )


def test_the_predictor_beats_its_baselines_with_england_held_out(wyscout):
    scores = wyscout.table("chemistry_scores", league="england").query("metric == 'rmse'")
    baselines, rows = ["first estimate, without trees", "regression on own xT", "mean"], []
    for protocol, floor in (("paper.* 900", 0.5), ("clean.* 600", 0.34), ("signings.* 600", 0.25)):
        errors = scores[scores.protocol.str.match(protocol)].set_index("baseline")
        assert 1 - errors.value["mean"] / errors.baseline_value["mean"] >= floor
        assert errors.difference_high["regression on own xT"] < 0
        rows.append([errors.n["mean"], errors.value["mean"], *errors.baseline_value[baselines]])
    assert_stated("| Protocol | Pairs | Model", rows)
    assert_stated("# below the mean's, where the article has 31.5%", 1 - rows[0][1] / rows[0][-1])


def test_intervals_cover_about_what_they_claim(wyscout):
    scores = wyscout.table("chemistry_scores", season="2017-18")
    coverage = scores[scores.protocol.str.startswith("clean") & (scores.baseline == "nominal")]
    assert len(coverage) == 10 and coverage.value.between(0.85, 0.95).all()
    ranges = coverage.groupby("metric").value.agg(["min", "max"])
    signed = scores[scores.protocol.str.startswith("signings")].groupby("metric").first()
    pairs, squads = signed.loc["pair_coverage"], signed.loc["squad_coverage"]
    assert_stated("| 90% intervals cover", ranges, pairs.value, squads.value, squads.n)


def test_roles_inferred_from_touches_mostly_match_the_team_sheet(statsbomb):
    roles = statsbomb.table("match_roles").query("minutes >= 60")
    *women, world_cup = (roles.role == roles.inferred_role).groupby(roles.season).mean()
    assert world_cup > 0.72
    assert_stated("# of World Cup appearances", world_cup)
    assert_stated("and # to # in the Women's Super League", sorted(women))


def test_every_club_has_a_sound_best_eleven(wyscout):
    elevens = wyscout.sql(
        "select best_elevens.*, position, player_profiles.y as usual_y from best_elevens "
        "inner join player_profiles using (league, team_id, player_id) "
        "where best_elevens.season = '2017-18'"
    )
    assert len(elevens) == 98 * 11
    assert ((elevens.role == "GK") == (elevens.position == "GK")).all()
    # A few who are listed as midfielders played their season in a back three.
    centre_backs = elevens.position[elevens.role.str.endswith("CB")]
    assert (centre_backs == "DF").mean() > 0.97 and (centre_backs != "FW").all()
    assert (elevens.position[elevens.role.str.endswith("ST")] != "DF").all()
    backs = elevens[elevens.role.isin(["LB", "RB"])]
    assert ((backs.usual_y > 34) == (backs.y > 34)).mean() > 0.93
    assert (elevens.eleven_value >= elevens.most_used_value - 1e-9).all()


def test_best_elevens_keep_the_top_scorers_and_the_regulars(real_lake):
    players = real_lake("wyscout", ["best_elevens", "usual_elevens", "player_stats"]).sql(
        """
        select
            goals >= 10 and goals = max(goals) over (partition by team_id) as is_top_scorer,
            player_stats.minutes >= 2700 as is_regular,
            best_elevens.slot is not null as is_kept, usual_elevens.slot is not null as is_usual
        from player_stats
        left join best_elevens using (league, season, team_id, player_id)
        left join usual_elevens using (league, season, team_id, player_id)
        where season = '2017-18'
        """
    )
    assert players.is_kept[players.is_top_scorer].mean() > 0.92
    assert players.is_kept[players.is_regular].mean() > 0.92
    groups = (players[players.is_top_scorer], players[players.is_regular])
    assert_stated("| Share kept", [each[["is_kept", "is_usual"]].mean() for each in groups])


def test_well_known_clubs_line_up_in_their_own_shape(wyscout):
    shapes = {"liverpool": "4-3-3", "lazio": "3-5-2", "inter milan": "4-2-3-1"}
    assert {club: lineup(wyscout, club).formation for club in shapes} == shapes


def test_a_few_good_minutes_do_not_make_the_best_pair(wyscout):
    pairs = wyscout.table("pair_chemistry", season="2017-18")
    assert pairs.query("shared_minutes < 90").chemistry.max() < 0.8 * pairs.chemistry.max()


def test_names_as_people_type_them(wyscout):
    assert find_team(wyscout, "man city").team_name == "Manchester City"
    assert find_player(wyscout, "mbappe").team_name == "PSG"


def test_a_player_who_was_sold_is_not_picked(wyscout):
    assert "A. Sánchez" not in set(lineup(wyscout, "arsenal").players.player_name)


def test_a_national_team_is_told_that_it_signs_nobody(wyscout):
    country, club = (scout(wyscout, team).attrs["about"] for team in ("iceland", "burnley"))
    assert "signs nobody" in country and "--attainable" not in country
    assert "signs nobody" not in club and "--attainable" in club


def test_scouting_for_a_young_left_back(wyscout):
    found = scout(wyscout, "barcelona", filters=Filters("left-back", max_age=23))
    assert set(found.replaces) == {"Jordi Alba"} and found.age.max() == 23
    assert found.league.nunique() == 5
