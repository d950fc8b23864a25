"""What a killed build leaves behind, and what a rebuild leaves alone."""

from football_dag import build


def test_a_table_with_the_same_bytes_is_left_in_place(tiny_lake):
    [file] = (tiny_lake.root / "tables" / "actions").rglob("*.parquet")
    [receipt] = (tiny_lake.root / "receipts").rglob("actions.json")
    before = file.stat()
    # What a killed build leaves: the next does that task again, and clears both drafts away.
    for each in (file, receipt):
        each.with_name(f".{each.name}.draft").write_text("half")
    assert [task.step_name for task in build(tiny_lake).built] == ["actions"]
    assert (file.stat().st_ino, file.stat().st_mtime) == (before.st_ino, before.st_mtime)
    assert not list(tiny_lake.root.rglob("*.draft"))
