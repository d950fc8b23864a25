from football_dag.settings.section import Section


class ScoutingSettings(Section):
    pass
