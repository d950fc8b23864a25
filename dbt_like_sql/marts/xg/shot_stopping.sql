with faced as (
    select
        keeper_id as player_id,
        opponent_id as team_id,
        count(*) as shots_faced,
        count_if(is_goal) as goals_conceded,
        sum(xg::decimal(18, 12)) as xg_faced,
        sum(stopping_goals::decimal(18, 12)) as stopping_goals,
        sum((capped_xg * (1 - xg))::decimal(18, 12)) as goals_per_log_odds
    from shot_xg
    group by all
)

select
    faced.*,
    skills.effect as keeper_effect,
    faced.goals_per_log_odds * skills.effect_sd as stopping_goals_sd
from faced
inner join skill_state as skills on faced.player_id = skills.player_id and skills.skill = 'keeper'
