with sheets as (
    select
        *,
        rowid as listed_order,
        unnest(sides) as sheet
    from listing
    where match_id is not null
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
    [player.playerid for player in sheets.sheet.formation.lineup] as starters,
    [player.playerid for player in sheets.sheet.formation.bench] as bench,
    [
        { 'player_id': player.playerid, 'minute': try_cast(player.redcards as integer) }
        for player in list_concat(sheets.sheet.formation.lineup, sheets.sheet.formation.bench)
        if try_cast(player.redcards as integer) > 0
    ] as red_cards,
    -- The string "null" stands for no substitutions, and is no list.
    [
        { 'player_in': swap.playerin, 'player_out': swap.playerout, 'minute': swap.minute }
        for swap in from_json(
            sheets.sheet.formation.substitutions,
            '[{"playerIn": "bigint", "playerOut": "bigint", "minute": "integer"}]'
        )
    ] as substitutions
from sheets
left join clubs on sheets.sheet.teamid = clubs.team_id
left join coaches on sheets.sheet.coachid = coaches.coach_id
where sheets.sheet.side in ('home', 'away')
order by sheets.match_id, sheets.sheet.side, sheets.listed_order, clubs.rowid, coaches.rowid
