with results as (
    select
        home_team_id as team_id,
        home_goals as scored,
        away_goals as conceded
    from fixtures
    where is_played
    union all
    select
        away_team_id as team_id,
        away_goals as scored,
        home_goals as conceded
    from fixtures
    where is_played
),

records as (
    select
        team_id,
        count(*) as played,
        sum(scored) as goals,
        sum(scored - conceded) as goal_difference,
        avg(if(scored > conceded, 3, (scored = conceded)::integer)) as points_per_match
    from results
    group by team_id
)

select
    team_id,
    goals,
    -- In a cup, or in one club's matches, some teams have played far more than others.
    case
        when 2 * min(played) over () > max(played) over ()
            then rank() over (order by points_per_match desc, goal_difference desc, goals desc)
    end as table_rank
from records
