"""The odds behind the play. Distances are in StatsBomb's yards, and the goal is at (120, 40)."""

import math

from football_dag.simulation.side import Side

# Like players' attack and defence, these add to the logarithm of a side's rate of chances.
HOME_ADVANTAGE = 0.25
MAN_ADVANTAGE = 0.4
GOAL_AHEAD = -0.06

# How many times likelier than a team-mate a club's outlet is to try a ball into the box.
OUTLET_THREAT = 3.5
PENALTY_XG = 0.78


def edge(side: Side, opponent: Side) -> float:
    """How much better than usual a side attacks just now, on the logarithmic scale."""
    return (
        side.attack
        + opponent.defence
        + HOME_ADVANTAGE * (side.is_home - 0.5)
        + MAN_ADVANTAGE * (len(side.players) - len(opponent.players))
        + GOAL_AHEAD * max(-3, min(3, side.goals - opponent.goals))
    )


def shifted(chance: float, log_odds: float) -> float:
    return 1 / (1 + (1 / chance - 1) * math.exp(-log_odds))


def expected_goal(x: float, y: float, is_header: bool) -> float:
    """An average shooter's chance against an average keeper."""
    goal_mouth = abs(math.atan2(y - 36, 120 - x) - math.atan2(y - 44, 120 - x))
    distance = math.hypot(120 - x, y - 40)
    return shifted(0.5, -1.28 - 0.1 * distance + 1.3 * goal_mouth - 0.9 * is_header)


def chance_of_shot(x: float, y: float, edge: float) -> float:
    if x < 84 or abs(y - 40) > 24:
        return 0.0
    return shifted(0.5, min((x - 102) / 4.2, 1.0) + edge / 2)


def chance_of_final_ball(x: float, is_outlet: bool, edge: float) -> float:
    if x < 66:
        return 0.0
    return min((x - 66) / 190, 0.2) * (OUTLET_THREAT if is_outlet else 1) * math.exp(0.8 * edge)


def chance_of_completion(end_x: float, length: float, log_odds: float) -> float:
    return shifted(0.5, 2.75 - length / 40 - max(end_x - 60, 0) / 30 + log_odds)
