"""Any kloppy event dataset as a `Match`."""

from collections import Counter
from datetime import UTC, datetime

from kloppy import domain
from kloppy.domain import Event, EventDataset, Ground, PositionType
from kloppy.infra.serializers.event.statsperform.parsers import OptaEvent

from football_dag.sources.clock import KICK_OFF, PERIOD_START_MINUTES, Moment
from football_dag.sources.feeds import opta_play
from football_dag.sources.feeds.kloppy_play import moment_of, own_team, result_of, rows_of
from football_dag.sources.feeds.match import Competition, Match, Player, Side
from football_dag.sources.feeds.roles import role_of

SHOOT_OUT = 5
LINES = {
    "Goalkeeper": "GK",
    "Defender": "DF",
    "WingBack": "DF",
    "Midfielder": "MF",
    "Attacker": "FW",
}


def teams_of(dataset: EventDataset) -> list[domain.Team]:
    """The home side first."""
    return sorted(dataset.metadata.teams, key=lambda team: team.ground != Ground.HOME)


def to_match(dataset: EventDataset, match_id: str) -> Match:
    metadata, teams = dataset.metadata, teams_of(dataset)
    goals, kicks = _tally(dataset)
    score = (metadata.score.home, metadata.score.away) if metadata.score else (None, None)
    home, away = (
        Side(
            str(team.team_id),
            team.name or f"Team {team.team_id}",
            listed if isinstance(listed, int) and not kicks else goals[team],
            team.coach,
            team.coach,
            kicks[team] if kicks else None,
        )
        for team, listed in zip(teams, score, strict=True)
    )
    # Opta's dataset has its date only in the first whistle.
    kickoff, whistle = metadata.date, metadata.periods and metadata.periods[0].start_timestamp
    if isinstance(whistle, datetime) and whistle.year > 1970 and not kickoff:
        kickoff = whistle.replace(second=0)
    if kickoff and kickoff.tzinfo:
        kickoff = kickoff.astimezone(UTC)
    match = Match(
        match_id,
        Competition(None, None, source=metadata.provider and metadata.provider.value),
        kickoff and kickoff.replace(tzinfo=None, microsecond=0),
        "played",
        home,
        away,
        players=[player for team in teams for player in _players(team, dataset)],
        round=int(str(metadata.game_week)) if str(metadata.game_week).isdigit() else None,
    )
    events = [e for e in dataset.events if e.team and e.period.id in PERIOD_START_MINUTES]
    if feed := [event.raw_event for event in events if isinstance(event.raw_event, OptaEvent)]:
        starts = {period.id: period.start_timestamp for period in metadata.periods}
        match.set_events(opta_play.rows_of(feed, starts))
    else:
        match.set_events(rows_of(events, metadata))
    _add_line_ups(match, teams, events)
    _restart_clocks(match)
    if not kickoff:
        match.add_problem("warning", "the dataset has no date, so its date is a placeholder")
    return match


def _restart_clocks(match: Match) -> None:
    """kloppy leaves a clock running where its metadata lacks the start of a period."""
    for period_id in match.period_seconds.keys() - {1}:
        start = min(row["time_seconds"] for row in match.events if row["period_id"] == period_id)
        if start >= 60 * PERIOD_START_MINUTES[period_id]:
            match.period_seconds[period_id] -= start
            for row in (*match.events, *match.lineup_events, *match.formations):
                if row["period_id"] == period_id:
                    row["time_seconds"] = max(row["time_seconds"] - start, 0)


def _tally(dataset: EventDataset) -> tuple[Counter[domain.Team], Counter[domain.Team]]:
    """Each side's goals, and its kicks scored in a shoot-out."""
    goals: Counter[domain.Team] = Counter()
    kicks: Counter[domain.Team] = Counter()
    for shot in dataset.find_all("shot"):
        if result_of(shot) == "goal":
            (kicks if shot.period.id == SHOOT_OUT else goals)[shot.team] += 1
        elif result_of(shot) == "own_goal":
            goals.update(team for team in dataset.metadata.teams if team != own_team(shot))
    return goals, kicks


def _players(team: domain.Team, dataset: EventDataset) -> list[Player]:
    starters = [player for player in team.players if player.starting]
    if len(starters) > 11:
        # Datafactory starts the coach too.
        seen = {event.player for event in dataset.events if event.coordinates}
        starters = [player for player in starters if player in seen]
    return [
        Player(
            str(player.player_id),
            str(team.team_id),
            player_name=player.name or player.full_name,
            full_name=player.full_name,
            position=_line(player.starting_position or player.positions.last(default=None)),
            is_starter=player in starters,
        )
        for player in team.players
    ]


def _line(position: PositionType | None) -> str | None:
    if position is None:
        return None
    parent = position.value[2]
    return LINES.get(position.name) or (parent and (LINES.get(parent) or _line(position.parent)))


def _add_line_ups(match: Match, teams: list[domain.Team], events: list[Event]) -> None:
    match.add_starters()
    match.add_sendings_off()
    for team in teams:
        places = {player: player.starting_position for player in team.players if player.starting}
        _add_formation(match, KICK_OFF, team, team.starting_formation, places)
    # kloppy's player off and on are for treatment, unless he is seen no more.
    last_events = {event.player: event for event in events}
    for event in events:
        moment, team_id = moment_of(event), str(event.team.team_id)
        player_id = event.player and str(event.player.player_id)
        if event.event_name == "substitution":
            comer = event.replacement_player
            match.add_lineup_event(moment, team_id, player_id, "off")
            match.add_lineup_event(moment, team_id, comer and str(comer.player_id), "on", player_id)
        elif event.event_name == "player_off" and last_events[event.player] is event:
            match.add_lineup_event(moment, team_id, player_id, "left")
        elif event.event_name == "formation_change":
            _add_formation(match, moment, event.team, event.formation_type, event.player_positions)


def _add_formation(
    match: Match,
    moment: Moment,
    team: domain.Team,
    shape: domain.FormationType | str | None,
    positions: dict[domain.Player, PositionType] | None,
) -> None:
    name = str(getattr(shape, "value", shape))
    if name[0].isdigit() and positions:
        places: dict[str, tuple[str | None, int | None]] = {
            str(player.player_id): (role_of(position, name), None)
            for player, position in positions.items()
            if player and (position or moment == KICK_OFF)
        }
        match.add_formation(moment, str(team.team_id), name, places)
