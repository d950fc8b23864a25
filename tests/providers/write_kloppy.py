"""The scripted match as a kloppy dataset, from a provider that the project does not know.

It is in Tracab's centimetres from the centre spot, and claims the wrong direction of play.
"""

from datetime import UTC, datetime, timedelta

from kloppy import domain
from kloppy.domain import PositionType, ShotResult

from football_dag.sources.feeds.datasets import write_datasets
from football_dag.sources.pitch import OPTA
from tests.providers import scripted_match as match

POSITIONS = (
    *("Goalkeeper", "RightBack", "LeftBack", "RightCentralMidfield", "RightCenterBack"),
    *("LeftCenterBack", "RightMidfield", "LeftCentralMidfield", "LeftForward", "RightForward"),
    "LeftMidfield",
)
SHOTS = {
    "miss": (ShotResult.OFF_TARGET, []),
    "penalty": (ShotResult.GOAL, [domain.SetPieceQualifier(domain.SetPieceType.PENALTY)]),
    "header": (ShotResult.GOAL, [domain.BodyPartQualifier(domain.BodyPart.HEAD)]),
    "own_goal": (ShotResult.OWN_GOAL, []),
}


def dataset():
    teams = {team: _team(team) for team in match.TEAMS}
    periods = {
        period: domain.Period(period, timedelta(hours=period), timedelta(hours=period + 0.9))
        for period in match.PERIOD_SECONDS
    }
    coordinates = domain.TracabCoordinateSystem(pitch_length=105, pitch_width=68)
    metadata = domain.Metadata(
        teams=list(teams.values()),
        periods=list(periods.values()),
        coordinate_system=coordinates,
        pitch_dimensions=coordinates.pitch_dimensions,
        orientation=domain.Orientation.AWAY_HOME,
        flags=domain.DatasetFlag.BALL_OWNING_TEAM,
        provider=domain.Provider.OTHER,
        date=datetime(2024, 1, 13, 15, tzinfo=UTC),
        game_id=str(match.MATCH_ID),
    )
    events = [_event(event, teams[event.team], periods[event.period]) for event in match.EVENTS]
    return domain.EventDataset(events, metadata)


def write_kloppy(folder):
    write_datasets(dataset(), folder, "Utopia League", "2023-24")


def _team(team_id):
    ground = domain.Ground.HOME if team_id == 1 else domain.Ground.AWAY
    team = domain.Team(str(team_id), match.TEAMS[team_id], ground, domain.FormationType("4-4-2"))
    for player in match.squad(team_id):
        starts = match.is_starter(player)
        position = PositionType[POSITIONS[player % 100 - 1]] if starts else None
        details = {"name": match.name_of(player), "starting": starts, "starting_position": position}
        team.players.append(domain.Player(str(player), team, player % 100, **details))
    return team


def _event(event, team, period):
    def point(x, y):
        way = 100 if event.team == event.period else -100
        return domain.Point(way * (OPTA.x.metres(x) - 52.5), way * (OPTA.y.metres(y) - 34))

    build = domain.EventFactory()
    other = team.get_player_by_id(event.other)
    common = {
        "event_id": f"{event.period}-{event.second}",
        "period": period,
        "timestamp": timedelta(seconds=event.second),
        "team": team,
        "player": team.get_player_by_id(event.player),
        "coordinates": point(88.5 if event.kind == "penalty" else event.x, event.y),
    } | dict.fromkeys(("ball_owning_team", "ball_state", "raw_event", "result", "qualifiers"))
    if event.kind == "pass":
        receipt = {"receiver_player": other, "receiver_coordinates": point(*event.end)}
        completed = common | {"result": domain.PassResult.COMPLETE}
        return build.build_pass(**completed, **receipt, receive_timestamp=None)
    if event.kind == "substitution":
        return build.build_substitution(**common, replacement_player=other)
    if event.kind == "red_card":
        return build.build_card(**common, card_type=domain.CardType.RED)
    result, qualifiers = SHOTS[event.kind]
    return build.build_shot(**common | {"result": result, "qualifiers": qualifiers})
