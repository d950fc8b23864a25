from football_dag.settings.section import Section


class GotSettings(Section):
    """Generation of threat."""
