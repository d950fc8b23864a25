from football_dag.settings.section import Section


class PassingSettings(Section):
    """Passing forecasts."""
