import shutil

import football_dag
from tests.figures import assert_stated


def test_understats_premier_league_is_wyscouts(real_data, tmp_path):
    lake, england = football_dag.Lake(tmp_path / "lake"), tmp_path / "england"
    others = shutil.ignore_patterns("*_[FGIS]*", "*_Euro*")
    football_dag.add(lake, shutil.copytree(real_data / "wyscout", england, ignore=others))
    football_dag.add(lake, real_data / "tables" / "understat-epl" / "2017-18", source="understat")
    football_dag.build(lake, select=["player_links"])
    people = lake.sql(
        """
        select
            bool_or(source = 'understat') as is_in_understat, count(*) as ids,
            max(minutes) - min(minutes) as minutes_apart, max(minutes) as minutes
        from (
            select source, player_id, sum(end_minute - start_minute) as minutes
            from stints group by all
        )
        inner join player_links using (source, player_id)
        group by person_id
        """
    ).query("is_in_understat")
    assert (people.ids == 2).all()
    assert_stated("All # players with minutes in Understat's", len(people))
    assert (people.minutes_apart < 60 + 0.15 * people.minutes).all()
    assert lake.table("team_links").club_id.nunique() == 20
