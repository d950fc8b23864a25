"""Many variants of the scripted match in one delivery, each with a trap and an id of its own."""

import json

import football_dag

CORE = ["match_quality", "teams", "passes", "formations", "shot_details", "shot_freeze_frames"]
CORE += ["cards", "duels", "shootouts"]


def write(folder, files):
    """Write JSON, or bytes as they are."""
    for place, content in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        is_raw = isinstance(content, bytes)
        (folder / place).write_bytes(content if is_raw else json.dumps(content).encode())
    return folder


def build(folder, *deliveries, select=CORE):
    lake = football_dag.Lake(folder / "lake")
    for files in deliveries:
        football_dag.add(lake, write(folder / f"delivery-{len(list(folder.iterdir()))}", files))
    football_dag.build(lake, select=select)
    return lake


class Variants(dict):
    """Used as a decorator, it gives a function that alters a match the next match id."""

    def __call__(self, alter):
        alter.match_id = len(self) + 1
        self[alter.match_id] = alter
        return alter


def rows(lake, variant, table, columns, where="true"):
    query = f"select {columns} from {table} where match_id = '{variant.match_id}' and {where}"
    frame = lake.sql(query).astype(object)
    return list(frame.where(frame.notna(), None).itertuples(index=False, name=None))


def quality(lake, variant):
    [(status, reason)] = rows(lake, variant, "match_quality", "status, reason")
    return status, reason
