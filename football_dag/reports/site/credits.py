"""Whose data a league-season is, and on what terms the report may be passed on."""

from football_dag.lake.partitions import LeagueSeason

_SIMULATED = (
    "Simulated data.",
    "These leagues, clubs and players were simulated by football-dag. None of them is real.",
)
_BY_PROVIDER = {
    "wyscout": (
        "Data: Wyscout, published by Pappalardo et al. (2019), CC BY 4.0.",
        "Pappalardo, Cintia, Rossi, Massucco, Ferragina, Pedreschi and Giannotti, “A public data "
        "set of spatio-temporal match events in soccer competitions”, Scientific Data 6, 236. It "
        "is under the Creative Commons Attribution 4.0 licence, which allows sharing with this "
        "credit. The events were converted and modelled for this report.",
    ),
    "statsbomb": (
        "Data: Hudl StatsBomb.",
        "Hudl StatsBomb's open data is for research only, and may not be passed on or used "
        "commercially. Published analysis must credit StatsBomb and show its logo. Read its user "
        "agreement, or your own contract, before you send this report to anyone.",
    ),
    "results": (
        "Data: football-data.co.uk.",
        "These results are in the format of football-data.co.uk, which states no licence. Ask "
        "before you publish them.",
    ),
}
_OWN_TERMS = (
    "The data came from files added to this lake. Its provider's terms decide who may see this "
    "report, which holds shots, line-ups and figures derived from it."
)


def credit_for(league_season: LeagueSeason) -> dict[str, str]:
    if "simulated" in league_season.key:
        credit, terms = _SIMULATED
    else:
        # Plain tables that name no source take their league's slug for one.
        is_named = league_season.source != league_season.league
        unknown = (f"Data: {league_season.source if is_named else 'plain tables'}.", _OWN_TERMS)
        credit, terms = _BY_PROVIDER.get(league_season.provider, unknown)
    return {"credit": credit, "terms": terms}
