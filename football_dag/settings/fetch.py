from pydantic import Field

from football_dag.settings.section import Section


class FetchSettings(Section):
    """Downloading open data. None of these changes a result."""

    statsbomb_url: str = Field(
        "https://raw.githubusercontent.com/statsbomb/open-data/master/data",
        description="Where StatsBomb's competitions.json is, or a mirror of it.",
    )
    wyscout_url: str = Field(
        "https://ndownloader.figshare.com/files",
        description="Where the files of Wyscout's public release are, by number.",
    )
    football_data_url: str = Field(
        "https://www.football-data.co.uk",
        description="Where football-data.co.uk's fixtures.csv and mmz4281 folder are.",
    )
    connections: int = Field(8, ge=1, le=32, description="Files downloaded at once.")
    attempts: int = Field(5, ge=1, description="Tries for each file.")
    timeout_seconds: float = Field(30, gt=0, description="The silence after which a try fails.")
    first_wait_seconds: float = Field(
        1, ge=0, description="The wait before the second try; each later wait is twice as long."
    )
