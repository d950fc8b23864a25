from football_dag.settings.section import Section


class XtSettings(Section):
    """Expected threat."""
