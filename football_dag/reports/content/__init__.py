"""What the pages show. Each query in a folder here is a table of the data file of that name.

But those in `shared` are worked out for the others to read, so that figures cannot disagree.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
# Raise it when the pages can no longer read the files of the last release.
VERSION = "3"


def query(name: str) -> str:
    return (FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def queries_in(folder: str) -> dict[str, str]:
    files = sorted((FOLDER / folder).glob("*.sql"))
    return {file.stem: query(f"{folder}/{file.stem}") for file in files}
