"""Where each player is drawn on an upright pitch, and under which short name."""

import numpy as np
import pandas as pd

from football_dag.pitch import LENGTH, WIDTH

# Metres that a player's disc and label take up in the `network` and `flow` figures.
ROOM_ALONG, ROOM_ACROSS = 8, 14
SPREAD = 1.25
_SPOTS_ALONG = np.arange(7, LENGTH - 2, 2, dtype=np.float32)
_SPOTS_ACROSS = np.arange(6, WIDTH - 5, 2, dtype=np.float32)
_LINES = {"GK": 9.0, "DF": 31.0, "MF": 57.0, "FW": 81.0}
_LONGEST_LABEL = 10
_PARTICLES = "al|ben|da|de|del|den|der|di|dos|du|el|la|le|mac|st|ten|ter|van|von"
# All that follows an initial; or else the last word, with its particles and any "Junior".
_SURNAME = rf"(?i)((?<=^\w\. ).+|(?<!\S)(?:(?:{_PARTICLES}) )*\S+(?: (?:jr\.?|j[uú]nior))?)$"


def placed(nodes: pd.DataFrame, by: list[str], spread: float = SPREAD) -> pd.DataFrame:
    """Add `label`, and move `x` and `y` as little as keeps the labels of each eleven apart.

    A player with no `x` stands in the line of his `position`, in the order of `y`. Mean places
    huddle around the centre spot, where no link could be seen, so they are `spread` out from it.
    """
    if nodes.empty:
        return nodes.assign(label=None)
    nodes = _wanted_places(nodes, by, spread)
    eleven = nodes.groupby(by, sort=False).ngroup().to_numpy()
    turn = nodes.groupby(by, sort=False).cumcount().to_numpy()
    x, y = (nodes[axis].to_numpy(np.float32, copy=True) for axis in "xy")
    is_taken = np.zeros((eleven.max() + 1, len(_SPOTS_ALONG), len(_SPOTS_ACROSS)), bool)
    for now in (turn == each for each in range(turn.max() + 1)):
        along, across = _distances(x[now], y[now])
        cost = np.where(is_taken[eleven[now]], np.inf, along**2 + across**2)
        row, column = np.divmod(cost.reshape(len(cost), -1).argmin(axis=1), len(_SPOTS_ACROSS))
        x[now], y[now] = _SPOTS_ALONG[row], _SPOTS_ACROSS[column]
        along, across = _distances(x[now], y[now])
        is_taken[eleven[now]] |= (along < ROOM_ALONG) & (across < ROOM_ACROSS)
    return nodes.assign(x=x.astype(int), y=y.astype(int), label=short_names(nodes, by))


def short_names(nodes: pd.DataFrame, by: list[str]) -> pd.Series:
    """`Kevin De Bruyne` gives `De Bruyne`; two Silvas in one eleven keep their initials."""
    codes, names = pd.factorize(nodes["name"].fillna("?").astype(str))
    name = pd.Series(names)
    is_short = (name.str.len() <= _LONGEST_LABEL) & ~name.str.match(r"\w\. ")
    surname = name.where(is_short, name.str.extract(_SURNAME)[0].fillna(name))
    surname, fuller = (
        each.take(codes).set_axis(nodes.index) for each in (surname, name.str[0] + ". " + surname)
    )
    return surname.mask(nodes[by].assign(surname=surname).duplicated(keep=False), fuller)


def _distances(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    along = np.abs(_SPOTS_ALONG[:, None] - x[:, None, None])
    return along, np.abs(_SPOTS_ACROSS - y[:, None, None])


def _wanted_places(nodes: pd.DataFrame, by: list[str], spread: float) -> pd.DataFrame:
    line = nodes["position"].map(_LINES).astype(float).fillna(_LINES["MF"])
    side = nodes["y"].astype(float).fillna(WIDTH / 2)
    in_line = side.groupby([*(nodes[column] for column in by), line])
    place = (in_line.rank(method="first") - 0.5) / in_line.transform("size")
    is_known = nodes["x"].notna()
    # A bowed line: otherwise the links between its players would lie on top of each other.
    bow = 40 * (place - 0.5) ** 2
    return nodes.assign(
        x=(LENGTH / 2 + spread * (nodes["x"].astype(float) - LENGTH / 2)).where(
            is_known, line + bow
        ),
        y=(WIDTH / 2 + spread * (side - WIDTH / 2)).where(is_known, WIDTH * place),
    )
