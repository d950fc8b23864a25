from football_dag.settings.section import Section


class ForecastSettings(Section):
    pass
