"""Random histories of deliveries, against a plain model of what the user meant."""

import itertools
import random
from datetime import timedelta

import pytest

from football_dag.pipeline.refreshing import refresh
from football_dag.pipeline.removing import remove
from football_dag.pipeline.rewinding import fixtures
from tests.deliveries.exports import WRITERS, Club, account

STEPS = 18


class Season:
    """`meant` is the model: the latest word on each match, and nothing of a removed one."""

    def __init__(self, club, seed):
        self.club, self.random = club, random.Random(seed)
        self.fresh = itertools.count(3)
        self.start()

    def start(self):
        self.meant = {n: account(n) for n in (10, 20)}
        self.meant |= {n: account(n).unplayed() for n in (30, 40)}
        self.folders = {}
        self.deliver(self.meant.values())

    def deliver(self, accounts):
        name = f"folder-{next(self.fresh)}"
        self.folders[name] = {each.match_id: each for each in accounts}
        return self.club.add(name, *self.folders[name].values())

    def pick(self, is_played):
        fitting = [a for a in self.meant.values() if (a.home_goals is not None) == is_played]
        return self.random.choice(fitting) if fitting else None

    def change(self, before, kind, **changes):
        """Say it in a folder of its own, in a whole new export, or by editing an old one."""
        match_id = before.match_id
        self.meant[match_id] = before.but(**changes)
        editable = [
            name
            for name, own in self.folders.items()
            if match_id in own and (own[match_id].home_goals is None) == (before.home_goals is None)
        ]
        way = self.random.choice(["alone", "export", "edit", "edit"] if editable else ["alone"])
        if way == "edit":
            own = self.folders[name := self.random.choice(editable)]
            own[match_id] = own[match_id].but(**changes)
            self.club.save(name, *own.values())
            if self.random.random() < 0.5:
                added = self.club.add(name)
            else:
                [added], problems = refresh(self.club.lake)
                assert not problems
        else:
            added = self.deliver(self.meant.values() if way == "export" else [self.meant[match_id]])
        said = {k: list(own) for k, own in added.by_kind().items() if own and k != "passed over"}
        assert said == {kind: [str(match_id)]}

    def play(self):
        if match := self.pick(is_played=False):
            self.change(match, "new", home_goals=next(self.fresh), taker=109)

    def correct_the_score(self):
        if match := self.pick(is_played=True):
            self.change(match, "revised", home_goals=next(self.fresh))

    def correct_the_kickoff(self):
        match = self.random.choice(list(self.meant.values()))
        self.change(match, "revised", kickoff=match.kickoff + timedelta(minutes=next(self.fresh)))

    def correct_a_shot(self):
        match = self.pick(is_played=True)
        used = {a.taker for own in self.folders.values() for a in own.values()}
        self.takers = getattr(self, "takers", {109}) | used
        if match and (unused := sorted({*range(102, 109)} - self.takers)):
            self.change(match, "revised", taker=unused[0])

    def withdraw(self):
        if match := self.pick(is_played=True):
            later = match.kickoff + timedelta(days=4)
            self.change(match, "withdrawn", home_goals=None, taker=None, kickoff=later)

    def add_an_old_folder_again(self):
        name = self.random.choice(list(self.folders))
        if self.folders[name].keys() & self.meant.keys():
            assert not self.club.add(name).is_change

    def export_without_shots(self):
        accounts = [each.but(taker=None) for each in self.meant.values()]
        assert not self.club.add(f"bare-{next(self.fresh)}", *accounts, follow=False).is_change

    def export_under_new_ids(self):
        accounts = [each.but(match_id=each.match_id + 100) for each in self.meant.values()]
        assert not self.club.add(f"ids-{next(self.fresh)}", *accounts, follow=False).is_change

    def remove_a_match(self):
        if len(self.meant) > 2:
            match = self.meant.pop(self.random.choice(list(self.meant)))
            remove(self.club.lake, *self.club.lake.league_seasons(), match=[str(match.match_id)])

    def touch_everything_and_refresh(self):
        for name in self.folders:
            (self.club.root / name / "notes.md").write_text(str(next(self.fresh)))
        assert refresh(self.club.lake) == ([], [])

    def remove_the_season_and_start_again(self):
        remove(self.club.lake, *self.club.lake.league_seasons())
        self.touch_everything_and_refresh()
        assert not self.club.lake.league_seasons()
        self.start()

    def step(self):
        often = [self.play, self.correct_the_score, self.correct_the_kickoff, self.correct_a_shot]
        often += [self.withdraw, self.add_an_old_folder_again]
        seldom = [self.export_without_shots, self.export_under_new_ids, self.remove_a_match]
        seldom += [self.touch_everything_and_refresh]
        self.random.choice([*often * 4, *seldom * 2, self.remove_the_season_and_start_again])()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("writer", WRITERS)
def test_the_lake_holds_what_the_user_meant(tmp_path, writer, seed):
    season = Season(club := Club(tmp_path, writer), f"{writer.__name__} {seed}")
    for _ in range(STEPS):
        season.step()
        held = fixtures(club.lake, *club.lake.league_seasons())
        assert {int(each.match_id): (each.kickoff, each.home_goals) for each in held} == {
            match_id: (each.kickoff, each.home_goals) for match_id, each in season.meant.items()
        }
    assert club.built() == list(season.meant.values())
