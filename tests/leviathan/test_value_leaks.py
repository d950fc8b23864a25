"""xG cannot see anything after the ball is struck."""

import json
import random
import shutil
from importlib.resources import files

import duckdb
import pandas as pd

import football_dag
from football_dag.simulation import simulate

# Assist, key pass, opportunity, blocked, and the goal-mouth zones.
WYSCOUT_LATER_TAGS = [301, 302, 201, 2101, *range(1201, 1224)]
WYSCOUT_SHOTS, WYSCOUT_ACCURACY = (33, 35, 100), [1801, 1802]


def xg_from(folder, lake_folder):
    lake = football_dag.Lake(lake_folder)
    football_dag.add(lake, folder)
    football_dag.build(lake, select=["shot_xg"])
    return lake.table("shot_xg")[["match_id", "shot_id", "xg"]]


def test_scrambling_wyscouts_later_tags_changes_no_xg(real_data, real_lake, tmp_path):
    rng, folder = random.Random(0), tmp_path / "files"
    others = shutil.ignore_patterns(*(f"*_{c}*.json" for c in ("En", "Fr", "Ge", "It", "Sp")))
    shutil.copytree(real_data / "wyscout", folder, ignore=others, copy_function=shutil.copyfile)
    path = folder / "events_European_Championship.json"
    events = json.loads(path.read_bytes())
    for event in events:
        if event["subEventId"] in WYSCOUT_SHOTS:
            later = WYSCOUT_LATER_TAGS + WYSCOUT_ACCURACY
            event["positions"][1:] = [{"x": rng.randrange(100), "y": rng.randrange(100)}]
        else:
            later = WYSCOUT_LATER_TAGS[:3]
        kept = [tag for tag in event["tags"] if tag["id"] not in later]
        event["tags"] = kept + [{"id": tag} for tag in rng.sample(later, 2)]
    path.write_text(json.dumps(events))

    scrambled = xg_from(folder, tmp_path / "lake")
    real = real_lake("wyscout", ["shot_xg"]).table("shot_xg", season="2016")
    pd.testing.assert_frame_equal(scrambled, real[scrambled.columns], check_exact=True)


def test_scrambling_statsbombs_later_fields_changes_no_xg(tmp_path):
    rng, folder = random.Random(0), tmp_path / "files"
    simulate(folder, leagues=1, teams=6, seasons=1)
    before = xg_from(folder, tmp_path / "before")
    for path in sorted(folder.rglob("events/*.json")):
        events = json.loads(path.read_bytes())
        for event in events:
            if shot := event.get("shot"):
                event["duration"] = rng.random()
                shot["end_location"] = [rng.uniform(100, 120), rng.uniform(30, 50), rng.random()]
                shot |= {"statsbomb_xg": rng.random(), "deflected": rng.random() < 0.5}
                if shot["outcome"]["name"] != "Goal":
                    outcomes = [(96, "Blocked"), (98, "Off T"), (99, "Post"), (100, "Saved")]
                    shot["outcome"] = dict(zip(("id", "name"), rng.choice(outcomes), strict=True))
            elif "pass" in event:
                event["pass"] |= {tag: rng.random() < 0.5 for tag in ("shot_assist", "goal_assist")}
        path.write_text(json.dumps(events))
    assert len(before) > 400
    pd.testing.assert_frame_equal(xg_from(folder, tmp_path / "after"), before, check_exact=True)


def test_a_build_up_is_the_same_when_the_record_stops_at_the_strike(real_lake):
    lake = real_lake("wyscout", ["shot_build_up"])
    shots = lake.table("shots", league="germany").groupby("match_id").nth(10)
    connection = duckdb.connect()
    connection.register("shots", shots)
    connection.register("whole", lake.table("actions", league="germany"))
    connection.execute("""
        create view actions as
        select whole.* replace (
            if(whole.action_id < shots.action_id, result_name, null) as result_name
        )
        from whole join shots using (match_id) where whole.action_id <= shots.action_id
    """)
    query = (files("dbt_like_sql") / "marts/xg/shot_build_up.sql").read_text()
    cut = connection.sql(query).df().set_index("shot_id").sort_index()
    whole = lake.table("shot_build_up", league="germany").set_index("shot_id").loc[cut.index]
    assert len(cut) > 300
    columns = whole.columns.intersection(cut.columns)
    pd.testing.assert_frame_equal(cut[columns], whole[columns], check_dtype=False)
