-- Where each player has stood in his last five matches, starts before appearances from the bench.
with recent as (
    select
        appearances.player_id,
        appearances.position,
        appearances.x,
        appearances.y
    from pass_appearances as appearances
    inner join matches using (match_id)
    qualify
        row_number() over (
            partition by appearances.player_id
            order by appearances.is_starter desc, matches.kickoff desc
        ) <= 5
)

select
    player_id,
    min(position) as position,
    median(x) as x,
    median(y) as y
from recent
group by player_id
