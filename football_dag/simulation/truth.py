"""What was planted in a simulated world, by the ids that the lake will have."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import permutations

import pandas as pd

from football_dag.simulation import chances
from football_dag.simulation.world import Club, Manager, Player, World


@dataclass(frozen=True)
class Truth:
    """The planted effects. They stay with a person from club to club and season to season."""

    players: pd.DataFrame
    """player_id, player_name, position, and:

    - attack, defence: added, roughly, to the logarithm of his side's and the opponent's rate of
      expected goals. Negative defence is good, and net is attack less defence.
    - finishing, shot_stopping: added to and taken from the log-odds that a shot scores.
    - progression: extra yards that his passes gain; his carries gain 0.6 times as many.
    - involvement: added to the log-odds that a team-mate picks him out.
    """

    managers: pd.DataFrame
    """manager_id, manager_name, attack, defence, net: as for players."""

    squads: pd.DataFrame
    """season, team_id, team_name, player_id, role (null for a reserve), from_round, to_round."""

    pairs: pd.DataFrame
    """passer_id, receiver_id, for all who were ever team-mates, both ways round, and:

    - chemistry: the same both ways, in standard deviations. Passes between the two are more
      frequent, gain more ground and arrive more often.
    - preference: added to the log-odds that the passer picks out this receiver.
    """

    slots: pd.DataFrame
    """team_id, formation, role (StatsBomb's name), and threat: how many times likelier than usual
    whoever plays there is to try a ball into the box. It is 1 but for each club's one outlet."""

    context: dict[str, float]
    """away, man_up, man_down and goal_ahead (per goal), on the scale of attack."""


def truth_of(world: World) -> Truth:
    spells = [
        (f"{season.start_year}-{(season.start_year + 1) % 100:02}", fixture.round, club)
        for season in world.seasons
        for fixture in season.fixtures
        for club in (fixture.home, fixture.away)
    ]
    clubs = list(dict.fromkeys(club for *_, club in spells))
    return Truth(
        players=_people("player", (player for club in clubs for player in club.squad)),
        managers=_people("manager", (club.manager for club in clubs)),
        squads=_squads(spells),
        pairs=_pairs(world, clubs),
        slots=_slots(clubs),
        context={
            "away": -chances.HOME_ADVANTAGE,
            "man_up": chances.MAN_ADVANTAGE,
            "man_down": -chances.MAN_ADVANTAGE,
            "goal_ahead": chances.GOAL_AHEAD,
        },
    )


def _people(kind: str, people: Iterable[Player | Manager]) -> pd.DataFrame:
    table = pd.DataFrame(sorted(set(people), key=lambda person: person.id))
    table = table.assign(id=table.id.astype(str), net=table.attack - table.defence)
    return table.rename(columns={"id": f"{kind}_id", "name": f"{kind}_name"})


def _squads(spells: list[tuple[str, int, Club]]) -> pd.DataFrame:
    keys = ["season", "team_id", "team_name", "player_id", "role"]
    rows = [
        (season, str(club.id), club.name, str(player.id), role, matchday)
        for season, matchday, club in spells
        for place, player in enumerate(club.squad)
        for role in [club.roles[place].name if place < 11 else None]
    ]
    rounds = pd.DataFrame(rows, columns=[*keys, "round"]).groupby(keys, dropna=False)["round"]
    return rounds.agg(from_round="min", to_round="max").reset_index()


def _pairs(world: World, clubs: list[Club]) -> pd.DataFrame:
    rows = {
        (str(passer.id), str(receiver.id), *world.bond(passer, receiver))
        for club in clubs
        for passer, receiver in permutations(club.squad, 2)
    }
    return pd.DataFrame(
        sorted(rows), columns=["passer_id", "receiver_id", "chemistry", "preference"]
    )


def _slots(clubs: list[Club]) -> pd.DataFrame:
    rows = {
        (str(club.id), str(club.formation), role.name, chances.OUTLET_THREAT if is_outlet else 1.0)
        for club in clubs
        for role in club.roles
        for is_outlet in [role is club.outlet]
    }
    return pd.DataFrame(sorted(rows), columns=["team_id", "formation", "role", "threat"])
