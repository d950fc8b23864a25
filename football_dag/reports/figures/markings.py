"""The lines of a 105 by 68 metre pitch, to the Laws of the Game."""

import math

from football_dag.pitch import LENGTH, WIDTH

_RADIUS = 9.15
_PENALTY_SPOT = 11
_PENALTY_AREA = 16.5

Line = list[tuple[float, float]]


def markings() -> list[dict[str, float]]:
    """The points of each line, in drawing order. No line crosses halfway, so a half can be cut."""
    middle = WIDTH / 2
    outside_area = math.degrees(math.acos((_PENALTY_AREA - _PENALTY_SPOT) / _RADIUS))
    own_half = [
        [*_box(LENGTH / 2, WIDTH), (0, 0)],
        _box(_PENALTY_AREA, 40.32),
        _box(5.5, 18.32),
        _box(-1.8, 7.32),
        _arc(_PENALTY_SPOT, middle, _RADIUS, -outside_area, outside_area),
        _arc(_PENALTY_SPOT, middle, 0.15, 0, 360),
        _arc(LENGTH / 2, middle, _RADIUS, 90, 270),
        _arc(LENGTH / 2, middle, 0.15, 90, 270),
        _arc(0, 0, 1, 0, 90),
        _arc(0, WIDTH, 1, -90, 0),
    ]
    other_half = [[(LENGTH - x, y) for x, y in line] for line in own_half]
    return [
        {"line": number, "step": step, "x": round(x, 2), "y": round(y, 2)}
        for number, line in enumerate(own_half + other_half)
        for step, (x, y) in enumerate(line)
    ]


def _box(depth: float, width: float) -> Line:
    near, far = (WIDTH - width) / 2, (WIDTH + width) / 2
    return [(0, near), (depth, near), (depth, far), (0, far)]


def _arc(x: float, y: float, radius: float, start: float, end: float) -> Line:
    steps = 24 if radius > 1 else 5
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
