with sides as (
    select
        *,
        rowid as listed_order,
        unnest(sides) as sheet
    from listing
    where match_id is not null
),

-- The string "null" can stand for a list or an object, and from_json takes it for none.
sheets as (
    select
        *,
        from_json(sheet.formation, '{
            "lineup": [{"playerId": "bigint", "redCards": "integer"}],
            "bench": [{"playerId": "bigint", "redCards": "integer"}],
            "substitutions": [
                {"playerIn": "bigint", "playerOut": "bigint", "minute": "integer", "moment": "double"}
            ],
            "shapes": [
                {"moment": "double", "shape": "text", "player_id": "bigint", "position": "text"}
            ],
            "isSideUnknown": "boolean"
        }') as squad
    from sides
)

select distinct on (sheets.match_id, sheets.sheet.side)
    sheets.match_id,
    sheets.sheet.side = 'home' as is_home,
    sheets.kickoff,
    sheets.status,
    sheets.gameweek,
    sheets.sheet.teamid as team_id,
    clubs.team_name,
    clubs.is_national,
    nullif(sheets.sheet.coachid, 0) as coach_id,
    coaches.coach_name,
    -- `score` leaves out extra time; `scoreET` includes normal time, and is 0 when there was none.
    greatest(sheets.sheet.score, sheets.sheet.scoreet) as goals,
    sheets.sheet.scorep as shootout_goals,
    [player.playerid for player in sheets.squad.lineup] as starters,
    [player.playerid for player in sheets.squad.bench] as bench,
    [
        { 'player_id': player.playerid, 'minute': player.redcards }
        for player in list_concat(sheets.squad.lineup, sheets.squad.bench)
        if player.redcards > 0
    ] as red_cards,
    [
        {
            'player_in': swap.playerin,
            'player_out': swap.playerout,
            'minute': swap.minute,
            'moment': swap.moment
        }
        for swap in sheets.squad.substitutions
    ] as substitutions,
    sheets.squad.shapes,
    coalesce(sheets.squad.issideunknown, false) as is_side_unknown
from sheets
left join clubs on sheets.sheet.teamid = clubs.team_id
left join coaches on sheets.sheet.coachid = coaches.coach_id
where sheets.sheet.side in ('home', 'away')
order by sheets.match_id, sheets.sheet.side, sheets.listed_order, clubs.rowid, coaches.rowid
