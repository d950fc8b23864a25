"""One match, played touch by touch.

Each phase of play is a method that records what happened and returns the phase that follows.
Every touch depends on the last, so this is a plain loop: compiling it would take longer than
playing the whole demo.
"""

import math
from collections.abc import Callable

from football_dag.simulation import chances, pitch
from football_dag.simulation.game import Game
from football_dag.simulation.record import Json, location, named, person
from football_dag.simulation.side import KEEPER_SLOT, Side

Phase = Callable[[], "Phase"]

# Yards that a pass gains for each standard deviation of the two players' chemistry.
CHEMISTRY_GAIN = 2.5


class Match(Game):
    def play(self) -> list[Json]:
        for side in self.home, self.away:
            lineup = [
                {"player": person(player), "position": named(side.roles[slot].name)}
                for slot, player in side.players.items()
            ]
            tactics = {"formation": side.club.formation, "lineup": lineup}
            self.record.add("Starting XI", side)["tactics"] = tactics
        self._play_half(1, self.home, self.away)
        self._play_half(2, self.away, self.home)
        return self.record.events

    def _play_half(self, period: int, side: Side, opponent: Side) -> None:
        self.record.period, self.record.seconds = period, 0.0
        self.side, self.opponent = side, opponent
        whistle = 60 * (45 + period * self.random.uniform(1, 2.5))
        for team in side, opponent:
            self.record.add("Half Start", team)
        phase: Phase = self._kick_off
        while self.record.seconds < whistle or phase == self._penalty:
            phase = phase()
        for team in side, opponent:
            self.record.add("Half End", team)

    def _open_play(self) -> Phase:
        draw = self.random.random
        if draw() < 0.35 and self.slot != KEEPER_SLOT:
            self._carry()
        x, y = self.spot
        if draw() < (0.016 if pitch.is_in_box(x, y) else 0.022) and self.slot != KEEPER_SLOT:
            return self._foul
        if draw() < chances.chance_of_shot(x, y, self.edge):
            return self._shoot("Open Play")
        is_outlet = self.side.roles[self.slot] is self.side.club.outlet
        if draw() < chances.chance_of_final_ball(x, is_outlet, self.edge):
            return self._final_ball()
        return self._pass()

    def _carry(self) -> None:
        (x, y), gauss = self.spot, self.random.gauss
        gain = gauss(3 + 0.6 * self.side.players[self.slot].progression, 3.5)
        end = pitch.on_pitch(x + gain, y + gauss(0, 3.5))
        end = end if x > 88 else pitch.held_up(*end)
        event = self._add("Carry", 0.8 + math.dist(self.spot, end) / 4)
        event["carry"] = {"end_location": location(end)}
        self.spot = end

    def _pass(self, restart: str | None = None) -> Phase:
        (x, y), side, gauss = self.spot, self.side, self.random.gauss
        receiver, chemistry = side.choose_receiver(self.slot, is_deep=x < 45)
        origin, target = side.roles[self.slot], side.roles[receiver]
        # The whole team moves with the ball, and drifts back to its shape.
        push = -12.0 if self.slot == KEEPER_SLOT else 0.75 * (x - origin.x)
        gain = 4 + side.players[self.slot].progression + CHEMISTRY_GAIN * chemistry
        end_x = gauss(10, 4) if receiver == KEEPER_SLOT else gauss(target.x + push + gain, 6)
        end = pitch.held_up(*pitch.on_pitch(end_x, gauss(target.y + 0.2 * (y - origin.y), 7)))
        log_odds = 0.5 * self.edge + 0.15 * chemistry + 3 * (receiver == KEEPER_SLOT)
        chance = chances.chance_of_completion(end[0], math.dist(self.spot, end), log_odds)
        return (
            self._open_play if self._deliver(receiver, end, chance, restart) else self._loose_ball
        )

    def _final_ball(self, restart: str | None = None) -> Phase:
        is_cross = restart is not None or abs(self.spot[1] - 40) > 20
        end = self.random.triangular(100, 117, 106), self.random.triangular(21, 59)
        chance = chances.shifted(0.3 if is_cross else 0.42, 0.5 * self.edge)
        is_complete = self._deliver(self.side.choose_target(self.slot), end, chance, restart)
        details = self.record.events[-1]["pass"]
        if is_cross:
            details["height"] = named("High Pass")
        if not restart:
            details["cross" if is_cross else "through_ball"] = True
        if not is_complete:
            return self._clearance
        if is_cross and self.random.random() < 0.6:
            return self._shoot("Open Play", is_header=True)
        return self._open_play

    def _deliver(self, receiver: int, end: pitch.Spot, chance: float, restart: str | None) -> bool:
        length = math.dist(self.spot, end)
        event = self._add("Pass", 0.5 + length / 22)
        details = event["pass"] = {
            "recipient": person(self.side.players[receiver]),
            "end_location": location(end),
            "height": named("High Pass" if length > 40 else "Ground Pass"),
        }
        if restart:
            details["type"] = named(restart)
        if restart != "Throw-in":
            details["body_part"] = named("Right Foot")
        is_complete = self.random.random() < chance
        if not is_complete:
            details["outcome"] = named("Incomplete")
        self.slot, self.spot, self._assist = receiver, end, event if is_complete else None
        self.record.seconds += 0.6 + 2 * self.random.random()
        return is_complete

    def _shoot(self, kind: str, is_header: bool = False) -> Phase:
        draw = self.random.random
        is_penalty = kind == "Penalty"
        xg = chances.PENALTY_XG if is_penalty else chances.expected_goal(*self.spot, is_header)
        shooter, keeper = self.side.players[self.slot], self.opponent.players[KEEPER_SLOT]
        is_goal = draw() < chances.shifted(xg, shooter.finishing - keeper.shot_stopping)
        outcome = "Goal" if is_goal else "Saved" if draw() < 0.4 else "Off T"
        miss = self.random.choice((-8, 8)) * (outcome == "Off T")
        self._add("Shot", 0.7)["shot"] = {
            "statsbomb_xg": round(xg, 4),
            "end_location": location((120, 36.5 + 7 * draw() + miss)),
            "type": named(kind),
            "outcome": named(outcome),
            "body_part": named("Head" if is_header else "Right Foot"),
        } | ({"key_pass_id": self._assist["id"]} if self._assist else {})
        self._assist = None
        if outcome == "Off T":
            self._turn_over()
            return self._goal_kick
        keeping = self.record.add("Goal Keeper", self.opponent, KEEPER_SLOT, pitch.GOAL_LINE, 1.0)
        keeping["goalkeeper"] = {"type": named("Goal Conceded" if is_goal else "Shot Saved")}
        if is_goal:
            return self._celebrate()
        if draw() < 0.35:
            return self._corner
        if draw() < 0.12:
            self.slot, self.spot = self.side.choose_target(), (106 + 9 * draw(), 30 + 20 * draw())
            return self._shoot("Open Play")
        self._turn_over()
        self.record.start_possession("From Keeper", wait=8)
        self.slot, self.spot = KEEPER_SLOT, (10.0, 40.0)
        return self._pass

    def _celebrate(self) -> Phase:
        self.side.goals += 1
        self._turn_over()
        self.record.seconds += 50
        return self._kick_off

    def _loose_ball(self) -> Phase:
        self._turn_over()
        if abs(self.spot[1] - 40) > 26 and self.random.random() < 0.55:
            return self._throw_in
        self.record.start_possession()
        self.slot = self.side.nearest(*self.spot)
        self._add("Interception", 1.5)["interception"] = {"outcome": named("Won")}
        return self._open_play

    def _clearance(self) -> Phase:
        draw = self.random.random()
        defender = self.opponent.nearest(*pitch.mirrored(self.spot))
        if draw < 0.003:
            self.record.add("Own Goal Against", self.opponent, defender, pitch.mirrored(self.spot))
            self.record.add("Own Goal For", self.side, spot=self.spot)
            return self._celebrate()
        if draw > 0.6:
            return self._loose_ball
        self.record.add("Clearance", self.opponent, defender, pitch.mirrored(self.spot), 2.5)
        if draw < 0.16:
            return self._corner
        self.spot = self.random.uniform(60, 88), self.random.uniform(5, 75)
        if draw > 0.35:
            return self._loose_ball
        self.slot = self.side.nearest(self.spot[0] - 25, self.spot[1])
        self._add("Ball Recovery", 1.0)
        return self._open_play

    def _foul(self) -> Phase:
        spot, draw = pitch.mirrored(self.spot), self.random.random()
        offender = self.opponent.nearest(*spot)
        event = self.record.add("Foul Committed", self.opponent, offender, spot)
        details = event["foul_committed"] = {}
        if draw < 0.007 and len(self.opponent.players) > 9:
            details["card"] = named("Red Card")
            self.opponent.send_off(offender)
        if pitch.is_in_box(*self.spot):
            details["penalty"] = True
            return self._penalty
        return self._free_kick

    def _kick_off(self) -> Phase:
        self._restart("From Kick Off", 0, pitch.CENTRE_SPOT)
        self.slot = self.side.choose_target()
        return self._pass("Kick Off")

    def _goal_kick(self) -> Phase:
        self._restart("From Goal Kick", 26, (6.0, 40.0))
        self.slot = KEEPER_SLOT
        return self._pass("Goal Kick")

    def _throw_in(self) -> Phase:
        self._restart("From Throw In", 15, (self.spot[0], pitch.nearest_touchline(self.spot[1])))
        return self._pass("Throw-in")

    def _corner(self) -> Phase:
        self._restart("From Corner", 30, (119.9, pitch.nearest_touchline(self.spot[1])))
        return self._final_ball("Corner")

    def _free_kick(self) -> Phase:
        self._restart("From Free Kick", 28, self.spot)
        x, y = self.spot
        if x > 86 and abs(y - 40) < 15:
            return self._shoot("Free Kick")
        return self._final_ball("Free Kick") if x > 82 else self._pass("Free Kick")

    def _penalty(self) -> Phase:
        self._restart("Other", 70, pitch.PENALTY_SPOT)
        self.slot = self.side.best_finisher()
        return self._shoot("Penalty")
