from football_dag.settings.section import Section


class XgSettings(Section):
    """Expected goals."""
