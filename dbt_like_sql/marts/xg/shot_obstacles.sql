with people as (
    select
        shots.match_id,
        shots.shot_id,
        shots.y as shot_y,
        frames.is_keeper and not frames.is_teammate as is_keeper,
        not frames.is_keeper and not frames.is_teammate as is_defender,
        105 - frames.x as depth,
        greatest(105 - shots.x, 0.5) as shot_depth,
        frames.x - shots.x as dx,
        frames.y - shots.y as dy,
        sqrt(dx ^ 2 + dy ^ 2) as distance
    from shots
    inner join shot_freeze_frames as frames
        on shots.match_id = frames.match_id and shots.shot_id = frames.shot_id
),

-- Nine lines of fire span the goal. A body stops one the more surely the nearer it stands to it,
-- and a keeper reaches further the longer the ball takes to arrive.
lines_of_fire as (
    select
        people.*,
        aims.aim,
        34 + aims.aim * 7.32 / 9 - people.shot_y as aim_dy,
        sqrt(people.shot_depth ^ 2 + aim_dy ^ 2) as aim_length,
        (people.dx * people.shot_depth + people.dy * aim_dy) / aim_length as along,
        abs(people.dx * aim_dy - people.dy * people.shot_depth) / aim_length as aside,
        if(people.is_keeper, 1.0 + 0.1 * people.distance, 0.6) as reach,
        if(along > 0, 1 - 0.9 * exp(-((aside / reach) ^ 2)), 1) as chance_past
    from people
    cross join range(-4, 5) as aims (aim)
),

by_line as (
    select
        match_id,
        shot_id,
        coalesce(product(chance_past order by chance_past) filter (where is_defender), 1)
            as past_defenders,
        coalesce(min(chance_past) filter (where is_keeper), 1) as past_keeper
    from lines_of_fire
    group by match_id, shot_id, aim
),

goal_mouth as (
    select
        match_id,
        shot_id,
        avg(past_defenders order by past_defenders) as share_past_defenders,
        avg(past_keeper order by past_keeper) as share_past_keeper
    from by_line
    group by match_id, shot_id
),

crowd as (
    select
        match_id,
        shot_id,
        min(distance) filter (where is_keeper) as keeper_distance,
        min(depth) filter (where is_keeper) as keeper_depth,
        min(distance) filter (where is_defender) as nearest_defender,
        count(*) filter (where is_defender and dx > 0) as defenders_ahead
    from people
    group by match_id, shot_id
)

select
    crowd.*,
    goal_mouth.share_past_defenders,
    goal_mouth.share_past_keeper
from crowd
inner join goal_mouth on crowd.match_id = goal_mouth.match_id and crowd.shot_id = goal_mouth.shot_id
