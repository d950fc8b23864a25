"""Telling Dagster what the lake's receipts say, in a run or outside one, and each thing once."""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import dagster as dg

from football_dag.lake.partitions import LeagueSeason
from football_dag.lake.receipts import NOT_BUILT, Part
from football_dag.orchestration import checks, metadata
from football_dag.orchestration.specs import DELIVERED, POOLED, Specs
from football_dag.pipeline.graph import Step
from football_dag.pipeline.order import Task
from football_dag.pipeline.versions import hash_of

# Dagster keeps provenance in these tags. It would set them itself, but to one value for a whole
# range of partitions, and not at all outside a run.
DATA_VERSION = "dagster/data_version"
_CODE_VERSION = "dagster/code_version"
_INPUT_VERSION = "dagster/input_data_version"
_INPUT_POINTER = "dagster/input_event_pointer"
# When Dagster first heard of this data version, and a hash of all that the event rests on.
_SINCE = "football_dag/since"
_BASIS = "football_dag/basis"


@dataclass(frozen=True)
class _Heard:
    """The latest event of one partition."""

    number: int
    tags: Mapping[str, str]
    metadata: Mapping[str, Any]


class Recorder:
    """What it returns must be stored before it is asked about anything downstream."""

    def __init__(self, specs: Specs, instance: dg.DagsterInstance) -> None:
        self._specs = specs
        self._plan = specs.plan
        self._instance = instance
        self._heard: dict[tuple[str, bool], dict[str, _Heard | None]] = {}

    def part(self, step: Step, asset: str, league_season: LeagueSeason) -> Part:
        if not step.writes:
            return self._plan.part(asset, league_season)
        receipt = self._plan.receipt(self._plan.task(step, league_season))
        # Files that are written again as they were have new times, and are no new data.
        return Part(receipt.fingerprint) if receipt else NOT_BUILT

    def file_events(self, league_seasons: list[LeagueSeason]) -> list[dg.AssetObservation]:
        events = []
        versions = {each.key: self._specs.file_versions(each) for each in league_seasons}
        for asset in (DELIVERED, POOLED):
            for key, heard in self._latest(asset, versions, is_observed=True).items():
                if not heard or heard.tags.get(DATA_VERSION) != versions[key][asset]:
                    tags = {DATA_VERSION: versions[key][asset], _SINCE: str(time.time_ns())}
                    shown = metadata.files(self._plan, asset, key)
                    name = self._specs.names.key(asset)
                    events.append(dg.AssetObservation(name, None, shown, key, tags))
                    del self._heard[asset, True][key]
        return events

    def events(
        self,
        step: Step,
        asset: str,
        states: Mapping[LeagueSeason, str],
        asked: Collection[LeagueSeason] = (),
    ) -> list[dg.AssetMaterialization | dg.AssetObservation]:
        """For league-seasons that are up to date: what is news, was `built`, or was asked for."""
        parts = {each: self.part(step, asset, each) for each in sorted(states)}
        made = [each.key for each, part in parts.items() if part.digest]
        heard = self._latest(asset, made)
        inputs = {
            name: self._latest(name, made, is_observed=name in (DELIVERED, POOLED))
            for name in self._specs.deps[step]
        }
        events: list[dg.AssetMaterialization | dg.AssetObservation] = []
        for each in (each for each, part in parts.items() if part.digest):
            last = heard[each.key]
            tags = self._tags(step, each, parts[each], last, inputs)
            is_built = states[each] == "built"
            if is_built or each in asked or not last or last.tags.get(_BASIS) != tags[_BASIS]:
                is_same = last and last.tags.get(DATA_VERSION) == tags[DATA_VERSION]
                earlier = last.metadata if last and is_same else None
                shown = metadata.describe(self._plan, step, asset, each, states[each], earlier)
                key = self._specs.names.key(asset)
                events.append(dg.AssetMaterialization(key, None, shown, each.key, tags))
                del self._heard[asset, False][each.key]
        if step.layer != "staging":
            absent = {ls.key: p.reason for ls, p in parts.items() if p.reason and p != NOT_BUILT}
            events += self._reasons(asset, absent)
        return events

    def unrecorded(self, states: Mapping[Task, str]) -> Iterator[Any]:
        """The events for all that is up to date and not yet told.

        Dagster cannot take back one partition, so a bare key asks for its asset to be wiped.
        """
        plan = self._plan
        yield from self.file_events(plan.league_seasons)
        for step in self._specs.steps:
            own = {ls: states.get(plan.task(step, ls)) for ls in plan.league_seasons}
            done = {ls: "recorded" for ls, state in own.items() if state == "done"}
            for asset in step.assets:
                parts = ((each.key, self.part(step, asset, each)) for each in done)
                absent = [key for key, part in parts if not part.digest and part != NOT_BUILT]
                if any(self._latest(asset, absent).values()):
                    yield self._specs.names.key(asset)
                    self._heard = {}
                events = self.events(step, asset, done)
                yield from events
                if told := {event.partition for event in events}:
                    shown = [ls for ls in plan.league_seasons if ls.key in told]
                    yield from checks.as_built(self._specs, step, asset, shown)

    def _tags(
        self,
        step: Step,
        league_season: LeagueSeason,
        part: Part,
        last: _Heard | None,
        inputs: Mapping[str, Mapping[str, _Heard | None]],
    ) -> dict[str, str]:
        is_same = last and last.tags.get(DATA_VERSION) == part.digest
        tags = {
            DATA_VERSION: str(part.digest),
            _CODE_VERSION: self._specs.code_versions[step],
            _SINCE: last.tags.get(_SINCE, "0") if last and is_same else str(time.time_ns()),
        }
        basis: list[object] = [tags[DATA_VERSION], tags[_CODE_VERSION]]
        for name, by_key in inputs.items():
            heard, key = by_key[league_season.key], self._specs.names.key(name).to_user_string()
            tags[f"{_INPUT_VERSION}/{key}"] = heard.tags.get(DATA_VERSION, "") if heard else "NULL"
            tags[f"{_INPUT_POINTER}/{key}"] = str(heard.number) if heard else "NULL"
            basis.append((name, heard.tags.get(_SINCE, str(heard.number)) if heard else None))
        return tags | {_BASIS: hash_of(basis)}

    def _reasons(self, asset: str, absent: Mapping[str, str]) -> Iterator[dg.AssetObservation]:
        for key, heard in self._latest(asset, absent, is_observed=True).items():
            if not heard or heard.tags.get(_BASIS) != hash_of(absent[key]):
                del self._heard[asset, True][key]
                yield dg.AssetObservation(
                    self._specs.names.key(asset),
                    description=f"Not materialized: {absent[key]}.",
                    metadata={"skipped": absent[key]},
                    partition=key,
                    tags={_BASIS: hash_of(absent[key])},
                )

    def _latest(
        self, asset: str, keys: Collection[str], *, is_observed: bool = False
    ) -> dict[str, _Heard | None]:
        known = self._heard.setdefault((asset, is_observed), {})
        instance, name = self._instance, self._specs.names.key(asset)
        fetch = instance.fetch_observations if is_observed else instance.fetch_materializations
        while unknown := [key for key in keys if key not in known]:
            wanted = dg.AssetRecordsFilter(name, asset_partitions=unknown)
            records = fetch(wanted, limit=len(unknown)).records
            for record in records:
                event = record.asset_observation or record.asset_materialization
                assert event and event.partition
                heard = _Heard(record.storage_id, event.tags or {}, event.metadata)
                known.setdefault(event.partition, heard)
            if len(records) < len(unknown):
                known |= {key: None for key in unknown if key not in known}
        return {key: known[key] for key in keys}
