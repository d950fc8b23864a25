"""From a provider's grid to metres, for Python and for SQL.

Providers draw the same markings on grids of their own, so plain scaling misplaces the box. Each
band between two markings is stretched separately.
"""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from football_dag.pitch import LENGTH, WIDTH

# No provider is finer than a tenth of its unit.
TICKS = 10
SIX_YARDS, SPOT, BOX, ARC, CIRCLE = 5.5, 11, 16.5, 20.15, LENGTH / 2 - 9.15
BOX_SIDE, SIX_YARD_SIDE, POST = (WIDTH / 2 - half for half in (20.16, 9.16, 3.66))


@dataclass(frozen=True)
class Axis:
    """Where the markings up to the middle of the pitch are on the grid, and in metres."""

    markings: tuple[tuple[float, float], ...]
    is_reversed: bool = False

    def metres(self, value: float) -> float:
        """A position past a line is put on it."""
        table = _table(self)
        return table[min(max(round(value * TICKS), 0), len(table) - 1)]

    def macro(self, name: str) -> str:
        table = _table(self)
        return f"""
            set variable {name} = '{table}'::double[];
            create or replace temp macro {name}(position) as getvariable('{name}')[
                case
                    when position < 0 then 0
                    when position > {(len(table) - 1) / TICKS} then {len(table) - 1}
                    else (position * {TICKS})::integer
                end + 1
            ];
        """


@dataclass(frozen=True)
class Grid:
    x: Axis
    y: Axis

    def macros(self, name: str) -> str:
        """SQL that defines `<name>_x(x)` and `<name>_y(y)`."""
        return self.x.macro(f"{name}_x") + self.y.macro(f"{name}_y")


def _grid(along: dict[float, float], across: dict[float, float], *, from_left: bool) -> Grid:
    return Grid(Axis(tuple(along.items())), Axis(tuple(across.items()), from_left))


WYSCOUT = _grid(
    {6: SIX_YARDS, 10: SPOT, 16: BOX, 50: LENGTH / 2},
    {19: BOX_SIDE, 37: SIX_YARD_SIDE, 50: WIDTH / 2},
    from_left=True,
)
STATSBOMB = _grid(
    {6: SIX_YARDS, 12: SPOT, 18: BOX, 60: LENGTH / 2},
    {18: BOX_SIDE, 30: SIX_YARD_SIDE, 40: WIDTH / 2},
    from_left=True,
)
# As kloppy has it. WhoScored and Understat use it too.
OPTA = _grid(
    {5.8: SIX_YARDS, 11.5: SPOT, 17: BOX, 20.4: ARC, 41: CIRCLE, 50: LENGTH / 2},
    {21.1: BOX_SIDE, 36.8: SIX_YARD_SIDE, 45.2: POST, 50: WIDTH / 2},
    from_left=False,
)


@cache
def _table(axis: Axis) -> list[float]:
    """Metres, to the centimetre, at each tick of the axis."""
    half = [0.0]
    for (near, near_metres), (far, far_metres) in pairwise(((0, 0), *axis.markings)):
        ticks = round((far - near) * TICKS)
        step = (far_metres - near_metres) / ticks
        half += [near_metres + step * tick for tick in range(1, ticks + 1)]
    whole = half + [2 * half[-1] - metres for metres in reversed(half[:-1])]
    return [round(metres, 2) for metres in (reversed(whole) if axis.is_reversed else whole)]
