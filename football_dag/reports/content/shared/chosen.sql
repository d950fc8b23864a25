-- The matches that a team's page rests on: all that it played, unless a brief leaves some out.
select * from sides
where
    is_played
    and not (
        team_id is not distinct from getvariable('team_id')
        and not coalesce(list_contains(getvariable('match_ids'), match_id), true)
    )
