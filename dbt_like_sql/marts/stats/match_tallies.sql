with people as (
    select
        match_id,
        team_id,
        coalesce(player_id, '') as player_id,
        sum(passes_attempted) as passes
    from (
        select match_id, team_id, player_id, passes_attempted from stints
        union all by name
        select match_id, team_id, player_id from action_counts
        union all by name
        select match_id, team_id, player_id from shots
    )
    group by all
),

shooting as (
    select
        shots.match_id,
        shots.team_id,
        coalesce(shots.player_id, '') as player_id,
        count(*) as shots,
        count_if(shots.is_goal and shots.situation = 'penalty') as penalty_goals,
        sum(shot_xg.xg) as xg,
        sum(shot_xg.xg) filter (shots.situation != 'penalty') as npxg
    from shots
    left join shot_xg using (match_id, shot_id)
    group by all
),

scoring as (
    select match_id, team_id, player_id, count(*) as goals from goals where not is_own_goal group by all
),

known as (
    select
        match_id,
        case when match_id in (select match_id from action_counts) then 0 end as actions,
        case when match_id in (select match_id from shots) then 0 end as shots,
        case when match_id in (select match_id from shot_xg) then 0 end as xg
    from matches
)

select
    people.match_id, people.team_id, people.player_id,
    coalesce(scoring.goals, known.shots) as goals,
    coalesce(scoring.goals, known.shots) - coalesce(shooting.penalty_goals, 0) as non_penalty_goals,
    coalesce(shooting.xg, known.xg) as xg,
    coalesce(shooting.npxg, known.xg) as npxg,
    coalesce(shooting.shots, known.shots) as shots,
    coalesce(action_counts.passes, people.passes, known.actions) as passes,
    coalesce(columns(action_counts.* exclude (match_id, team_id, player_id, passes)), known.actions) as "\0",
    null::int as shots_on_target, null::int as assists, null::int as key_passes, null::double as xa, null::int as ground_duels,
    null::int as ground_duels_won, null::int as aerial_duels, null::int as aerial_duels_won, null::int as yellow_cards,
    null::int as red_cards, null::int as saves, null::double as action_value, null::double as attacking_value, null::double as defending_value
from people
inner join known using (match_id)
left join action_counts using (match_id, team_id, player_id)
left join shooting using (match_id, team_id, player_id)
left join scoring using (match_id, team_id, player_id)
