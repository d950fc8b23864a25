from football_dag.settings.section import Section


class XparSettings(Section):
    """Expected points above replacement."""
