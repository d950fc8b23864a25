-- Cards are tags on a foul: 1701 red, 1702 yellow, 1703 second yellow.
select
    match_id,
    file_order as event_order,
    period_id,
    time_seconds,
    team_id,
    player_id,
    case
        when list_contains(tags, 1703) then 'second_yellow'
        when list_contains(tags, 1701) then 'red'
        else 'yellow'
    end as card
from wyscout_events
where
    subtype_id between 20 and 29
    and (list_contains(tags, 1701) or list_contains(tags, 1702) or list_contains(tags, 1703))
