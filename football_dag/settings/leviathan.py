from football_dag.settings.section import Section


class LeviathanSettings(Section):
    """Leviathan ratings."""
