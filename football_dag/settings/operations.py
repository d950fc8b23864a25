from pydantic import Field

from football_dag.settings.section import Section


class OperationsSettings(Section):
    """Building and refreshing. None of these changes a result."""

    cores: int = Field(0, ge=0, description="Cores that one build may use; 0 means all of them.")
    refresh_cron: str = Field("0 6 * * *", description="When followed seasons are refreshed.")
    refresh_timezone: str = Field("UTC", description="The time zone of `refresh_cron`.")
    sensor_seconds: int = Field(
        30, ge=1, description="How often Dagster looks for new files and stale tables."
    )
    league_seasons_per_run: int = Field(
        0, ge=0, description="The most partitions in one Dagster run; 0: all, or one on a cluster."
    )
