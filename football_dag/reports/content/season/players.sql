with dated_stints as (
    select
        stints.*,
        matches.kickoff
    from stints
    inner join matches using (match_id)
),

appearances as (
    select
        player_id,
        team_id,
        count(distinct match_id) as matches,
        sum(end_minute - start_minute) as minutes,
        count(distinct match_id) filter (not is_starter) as came_on,
        round(avg(start_minute) filter (not is_starter)) as came_on_minute,
        max(kickoff) as last_kickoff
    from dated_stints
    group by all
),

shooting as (
    select
        player_id,
        team_id,
        count(*) as shots,
        count(*) filter (is_goal) as goals
    from shots
    group by all
),

chances as (
    select
        player_id,
        team_id,
        sum(xg) as xg,
        sum(xg) filter (situation != 'penalty') as open_xg
    from shot_xg
    group by all
),

passing as (
    select
        passer_id as player_id,
        team_id,
        sum(passes) as passes
    from passes
    group by all
),

corners as (
    select
        player_id,
        team_id,
        count(*) as corners
    from actions
    where type_name in ('corner_crossed', 'corner_short')
    group by all
),

-- Where a team has none of a thing, its players' zeros would be false.
counted as (
    select
        team_id,
        if(team_id in (select shooting.team_id from shooting), 0, null) as no_shots,
        if(team_id in (select chances.team_id from chances), 0, null) as no_xg,
        if(team_id in (select passing.team_id from passing), 0, null) as no_passes
    from teams
),

main_slots as (
    select * from got_players
    qualify row_number() over (partition by team_id, player_id order by minutes desc, slot asc) = 1
)

select
    player_id,
    players.player_name,
    team_id,
    players.position,
    player_profiles.role,
    players.birth_date,
    appearances.matches,
    appearances.last_kickoff,
    appearances.came_on,
    appearances.came_on_minute,
    corners.corners,
    pass_network_players.betweenness,
    jxt_centrality.centrality,
    round(appearances.minutes)::integer as minutes,
    coalesce(shooting.shots, counted.no_shots) as shots,
    coalesce(shooting.goals, counted.no_shots) as goals,
    coalesce(chances.xg, counted.no_xg) as xg,
    90 * coalesce(chances.open_xg, counted.no_xg) / nullif(appearances.minutes, 0) as xg_p90,
    90 * coalesce(passing.passes, counted.no_passes) / nullif(appearances.minutes, 0) as passes_p90,
    finishing.finishing_goals,
    finishing.finishing_goals - 1.96 * finishing.finishing_goals_sd as finishing_goals_low,
    finishing.finishing_goals + 1.96 * finishing.finishing_goals_sd as finishing_goals_high,
    keeping.shots_faced,
    keeping.goals_conceded,
    keeping.xg_faced,
    keeping.stopping_goals,
    keeping.stopping_goals - 1.96 * keeping.stopping_goals_sd as stopping_goals_low,
    keeping.stopping_goals + 1.96 * keeping.stopping_goals_sd as stopping_goals_high,
    player_xt.xt_p90,
    player_xt.pass_xt_p90,
    player_xt.carry_xt_p90,
    columns('^(attack|defence|net|raw_xg|xpar)'),
    main_slots.got_indirect_p90,
    main_slots.got_indirect_p90_low,
    main_slots.got_indirect_p90_high,
    main_slots.got_direct_p90,
    main_slots.got_direct_p90_low,
    main_slots.got_direct_p90_high,
    main_slots.role as got_role,
    got_unrated_players.reason as got_reason
from appearances
inner join players using (player_id)
left join counted using (team_id)
left join player_profiles using (player_id, team_id)
left join shooting using (player_id, team_id)
left join chances using (player_id, team_id)
left join passing using (player_id, team_id)
left join corners using (player_id, team_id)
left join pass_network_players using (player_id, team_id)
left join jxt_centrality using (player_id, team_id)
left join finishing using (player_id, team_id)
left join shot_stopping as keeping using (player_id, team_id)
left join player_xt using (player_id, team_id)
left join xpar using (player_id, team_id)
left join main_slots using (player_id, team_id)
left join got_unrated_players using (player_id, team_id)
left join leviathan_ratings using (player_id)
order by appearances.minutes desc, player_id asc, team_id asc
