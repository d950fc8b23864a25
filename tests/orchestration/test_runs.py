"""After each run, and each tick of the sensor that mirrors the lake, Dagster agrees with status."""

import asyncio
import json
import shutil

import dagster as dg
import pytest
from dagster._core.workspace.context import WorkspaceProcessContext
from dagster._core.workspace.load_target import ModuleTarget
from dagster_graphql.schema import create_schema

from football_dag import Lake, add, build
from football_dag.lake.lake import LAKE_VARIABLE
from football_dag.orchestration import jobs
from football_dag.orchestration.assembly import own_definitions
from football_dag.orchestration.partitions import run_tags
from football_dag.orchestration.specs import SOUND
from football_dag.simulation import simulate
from tests.orchestration.agreement import disagreements, seen_by_dagster
from tests.support import assert_same_tables, built_from_nothing

pytestmark = pytest.mark.slow

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


class Dagster:
    """An instance, with runs and ticks in this process, and the UI's own answers."""

    def __init__(self, lake, instance):
        self.lake, self.instance, self._cursors = lake, instance, {}
        self.keys = [each.key for each in lake.league_seasons()]

    def run(self, *assets, of=None, tags=None, job="Build"):
        selection = [dg.AssetKey(name) for name in assets] or None
        aim = run_tags(self.lake.league_seasons(of)) if job == "Build" else {}
        return self._execute(
            own_definitions(self.lake).resolve_job_def(job), selection, aim | (tags or {})
        )

    def tick(self, name):
        """Run what the sensor asks for, and give the results."""
        definitions = own_definitions(self.lake)
        sensor = definitions.resolve_sensor_def(name)
        given = {"instance": self.instance, "cursor": self._cursors.get(name)}
        with dg.build_sensor_context(definitions=definitions, **given) as context:
            tick = sensor.evaluate_tick(context)
        self._cursors[name], self.last_reason = tick.cursor, tick.skip_message
        jobs = [
            definitions.resolve_job_def(r.job_name or sensor.job_name) for r in tick.run_requests
        ]
        return [
            self._execute(job, request.asset_selection, request.tags, request.run_config)
            for job, request in zip(jobs, tick.run_requests, strict=True)
        ]

    def mirror(self):
        for _ in range(3):
            self.tick("mirror_the_lake")

    def ask(self, query, **variables):
        target = ModuleTarget("football_dag.definitions", None, None, "football_dag")
        with WorkspaceProcessContext(self.instance, target) as workspace:
            context = workspace.create_request_context()
            asked = create_schema().execute_async(query, context_value=context, variables=variables)
            answer = asyncio.run(asked)
        assert not answer.errors
        return answer.data["assetNodes"]

    def latest(self, asset, key, fetch="fetch_materializations"):
        wanted = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[key])
        [record] = getattr(self.instance, fetch)(wanted, limit=1).records
        event = record.asset_materialization or record.asset_observation
        return {name: value.value for name, value in event.metadata.items()}

    def logs(self, result):
        return "\n".join(each.user_message for each in self.instance.all_logs(result.run_id))

    def _execute(self, job, selection, tags, config=()):
        options = {"instance": self.instance, "tags": tags, "raise_on_error": False}
        return job.execute_in_process(QUIET | dict(config), asset_selection=selection, **options)


def made(result):
    events = result.get_asset_materialization_events()
    return {(event.asset_key.path[0], event.partition) for event in events}


def failed_checks(result):
    checks = (each for each in result.get_asset_check_evaluations() if not each.passed)
    return {(each.asset_key.path[0], each.check_name, each.partition): each for each in checks}


@pytest.fixture(scope="module")
def two_leagues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two")
    simulate(folder / "files", leagues=2, teams=4, seasons=1)
    add(folder / "unbuilt", folder / "files", follow=False)
    return folder


@pytest.fixture
def dagster(two_leagues, tmp_path, monkeypatch):
    lake = Lake(shutil.copytree(two_leagues / "unbuilt", tmp_path / "lake"))
    monkeypatch.setenv(LAKE_VARIABLE, str(lake.root))
    with dg.instance_for_test() as instance:
        yield Dagster(lake, instance)


def test_a_failed_league_its_mend_an_idle_run_and_a_change_of_settings(dagster, two_leagues):
    lake, (north, south) = dagster.lake, dagster.keys
    lost = next(f for f in lake.raw.files(*lake.league_seasons("south")) if f.role == "matches")
    content = lost.location.read_bytes()
    lost.location.unlink()
    result = dagster.run()
    assert not result.success
    assert {("similar_players", north), ("report", north)} <= made(result)
    assert ("actions", south) not in made(result)
    dagster.mirror()
    assert disagreements(dagster.ask, lake) == {}

    lost.location.write_bytes(content)
    assert dagster.run().success
    dagster.mirror()
    assert disagreements(dagster.ask, lake) == {}
    assert_same_tables(lake, built_from_nothing(two_leagues / "fresh", two_leagues / "files"))
    assert "600 minutes" in dagster.latest("got_players", north, "fetch_observations")["skipped"]
    assert "data:image/png" in dagster.latest("xt_grid", north)["figure"]
    assert "match\\_id" in dagster.latest("match_quality", north)["top_rows"]

    result = dagster.run("matches", of="north")
    assert made(result) == {("matches", north)}
    assert "cpu_seconds" not in dagster.latest("matches", north)
    assert "Left alone" in dagster.logs(result) and "Built" not in dagster.logs(result)
    forced = dagster.run("matches", tags={"force": "true"})
    assert f"CPU seconds:\n{north}: matches\n{south}: matches" in dagster.logs(forced)
    assert disagreements(dagster.ask, lake) == {}

    (lake.root / "settings.toml").write_text("[xt]\nx_bins = 8")
    seen, _ = seen_by_dagster(dagster.ask, dagster.keys)
    assert (seen["xt_grid", north], seen["jxt_pairs", south]) == ("stale", "stale")
    assert seen["actions", north] == "fresh"
    build(lake)
    dagster.mirror()
    assert disagreements(dagster.ask, lake) == {}


def test_a_run_reports_the_upstream_that_it_builds(dagster):
    result = dagster.run("xt_grid", of="north")
    written = {file.parts[-5] for file in dagster.lake.root.rglob("data.parquet")}
    assert len(written) > 10
    assert made(result) == {(name, dagster.keys[0]) for name in written}


def test_a_match_that_is_set_aside_is_named_in_its_league_alone(dagster, two_leagues, tmp_path):
    files = shutil.copytree(two_leagues / "files", tmp_path / "files")
    cut = min((files / "events").iterdir())
    cut.write_text(json.dumps(json.loads(cut.read_text())[:50]))
    dagster.lake = Lake(tmp_path / "other")
    add(dagster.lake, files)
    failed = failed_checks(dagster.run("match_quality"))
    warning = failed.pop(("match_quality", "no_match_is_set_aside", dagster.keys[0]))
    assert cut.stem in warning.description and warning.severity == dg.AssetCheckSeverity.WARN
    assert list(failed) == [("match_quality", SOUND, None)]
    # The other league's run must not turn the asset green.
    assert list(failed_checks(dagster.run("match_quality", of="south"))) == list(failed)

    # As Execute does on the Checks tab: no asset, and no partition.
    check = dg.AssetCheckKey(dg.AssetKey("match_quality"), SOUND)
    job = own_definitions(dagster.lake).resolve_job_def("Build")
    only = job.get_subset(asset_selection=set(), asset_check_selection={check})
    result = only.execute_in_process(QUIET, instance=dagster.instance)
    assert result.success and not made(result)
    assert (
        cut.stem
        in failed_checks(result)["match_quality", SOUND, None].metadata[dagster.keys[0]].value
    )


def test_a_table_that_is_no_longer_made_is_no_longer_shown(dagster):
    settings = dagster.lake.root / "settings.toml"
    statuses = []
    for minutes in (200, 6000):
        settings.write_text(f"[got]\nmin_minutes = {minutes}")
        build(dagster.lake, select=["got_teams"])
        dagster.tick("mirror_the_lake")
        statuses.append(dagster.instance.get_latest_materialization_event(dg.AssetKey("got_teams")))
    assert statuses[0] and not statuses[1]


def test_a_refresh_lists_its_matches_and_names_a_folder_that_has_gone(dagster, tmp_path):
    simulate(tmp_path / "inbox", leagues=1, teams=4, seasons=1, rounds=5)
    dagster.lake = Lake(tmp_path / "other")
    add(dagster.lake, tmp_path / "inbox")
    simulate(tmp_path / "later", leagues=1, teams=4, seasons=1)
    shutil.copytree(tmp_path / "later", tmp_path / "inbox", dirs_exist_ok=True)
    assert dagster.tick("watch_followed_folders") == []
    [result] = dagster.tick("watch_followed_folders")
    assert result.success and "Ashwick" in dagster.logs(result)

    shutil.rmtree(tmp_path / "inbox")
    [], [result], [] = (dagster.tick("watch_followed_folders") for _ in range(3))
    assert "has gone" in result.get_step_failure_events()[0].step_failure_data.error.message
    assert "inbox" in dagster.last_reason


def test_an_interrupted_refresh_is_tried_again_and_a_terminated_one_is_not(dagster, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(jobs, "refresh", lambda *_, **__: 1 / 0)
        assert not dagster.run(job="refresh").success
    [again] = dagster.tick("watch_followed_folders")
    assert again.success and dagster.tick("watch_followed_folders") == []

    job = own_definitions(dagster.lake).resolve_job_def("refresh")
    dagster.instance.report_run_canceled(dagster.instance.create_run_for_job(job))
    assert dagster.tick("watch_followed_folders") == []
