from football_dag.settings.section import Section


class ChemistrySettings(Section):
    """Pair chemistry."""
