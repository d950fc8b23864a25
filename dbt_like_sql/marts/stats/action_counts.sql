with described as (
    select
        *,
        type_name in ('pass', 'cross') as is_open_pass,
        is_open_pass or type_name in ('throw_in', 'goalkick')
        or type_name like 'freekick%' or type_name like 'corner%' as is_pass,
        result_name = 'success' as is_success,
        sqrt((105 - start_x) ** 2 + (34 - start_y) ** 2) as distance,
        distance - sqrt((105 - end_x) ** 2 + (34 - end_y) ** 2) as gain,
        type_name = 'dribble' and (end_x - start_x) ** 2 + (end_y - start_y) ** 2 >= 25 as is_carry,
        type_name not in ('foul', 'dribble') as is_touch
    from actions
)

select
    match_id,
    team_id,
    coalesce(player_id, '') as player_id,
    count_if(is_pass) as passes,
    count_if(is_pass and is_success) as completed_passes,
    count(*) filter (is_open_pass and is_success and gain >= greatest(5, distance / 4))
        as progressive_passes,
    count(*) filter (is_open_pass and is_success and start_x < 70 and end_x >= 70)
        as final_third_passes,
    count_if(type_name = 'cross') as crosses,
    count_if(type_name like 'corner%') as corners,
    count(*) filter (is_carry) as carries,
    count(*) filter (is_carry and gain >= greatest(5, 0.15 * distance)) as progressive_carries,
    count_if(type_name = 'take_on') as take_ons,
    count_if(type_name = 'take_on' and is_success) as take_ons_won,
    count_if(is_touch) as touches,
    count_if(is_touch and start_x >= 70) as final_third_touches,
    count_if(is_touch and start_x >= 88.5 and abs(start_y - 34) <= 20.16) as box_touches,
    count_if(type_name = 'tackle') as tackles,
    count_if(type_name = 'interception') as interceptions,
    count_if(type_name = 'clearance') as clearances,
    null as recoveries,
    null as losses,
    count_if(type_name = 'foul') as fouls,
    count_if(is_pass and start_x <= 63) as deep_passes,
    count_if(type_name in ('tackle', 'interception', 'foul') and start_x >= 42) as high_challenges
from described
group by all
