-- `set_pieces` adds up corners, direct free kicks and other set pieces.
with counted as (
    select
        file_of,
        is_own,
        is_goal,
        capped_xg,
        unnest(if(is_set_piece, [situation, 'set_pieces'], [situation])) as situation,
        sum(capped_xg) over (partition by file_of, is_own) as all_xg
    from team_shots
)

select
    file_of,
    is_own,
    situation,
    count(*) as shots,
    count(*) filter (is_goal) as goals,
    sum(capped_xg) as xg,
    xg / nullif(min(all_xg), 0) as share,
    sum(xg) over (partition by is_own, situation)
    / nullif(sum(xg) filter (situation != 'set_pieces') over (partition by is_own), 0)
        as usual_share
from counted
group by file_of, is_own, situation
order by
    file_of,
    is_own,
    list_position(
        ['open_play', 'penalty', 'set_pieces', 'corner', 'free_kick', 'set_piece'], situation
    )
