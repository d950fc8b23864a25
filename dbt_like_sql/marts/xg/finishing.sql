with by_skill as (
    select
        player_id,
        team_id,
        if(body_part = 'foot', 'foot', 'head') as skill,
        count(*) as shots,
        count_if(is_goal) as goals,
        sum(xg::decimal(18, 12)) as xg,
        sum(finishing_goals::decimal(18, 12)) as finishing_goals,
        sum((capped_xg * (1 - xg))::decimal(18, 12)) as goals_per_log_odds
    from shot_xg
    group by all
)

select
    by_skill.player_id,
    by_skill.team_id,
    sum(by_skill.shots) as shots,
    sum(by_skill.goals) as goals,
    sum(by_skill.xg) as xg,
    sum(by_skill.finishing_goals) as finishing_goals,
    sqrt(sum((by_skill.goals_per_log_odds * skills.effect_sd) ^ 2)) as finishing_goals_sd,
    any_value(skills.effect) filter (where skills.skill = 'foot') as foot_effect,
    any_value(skills.effect) filter (where skills.skill = 'head') as head_effect
from by_skill
inner join skill_state as skills
    on by_skill.player_id = skills.player_id and by_skill.skill = skills.skill
group by by_skill.player_id, by_skill.team_id
