-- A model sees one league-season, and may read any table of the data dictionary.
with goals as (
    select * from goals
    where not is_own_goal and player_id is not null
)

select
    team_id,
    player_id,
    count(*) as goals
from goals
group by team_id, player_id
