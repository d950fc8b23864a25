"""Generation of Threat (Baouan, Coustou, Lacome, Pulido and Rosenbaum, 2023).

`lineups` puts players in slots, `touches` turns actions into a point process per team and match,
`estimate` fits it and derives the indices, and `season` does that for every team and player.
"""
