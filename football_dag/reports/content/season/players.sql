with main_slots as (
    select * from got_players
    qualify row_number() over (partition by team_id, player_id order by minutes desc, slot asc) = 1
),

counted as (
    select
        team_id,
        player_id,
        player_name,
        position,
        role,
        peer_group,
        matches,
        starts,
        round(minutes)::integer as minutes,
        goals_percentile is not null or passes_percentile is not null as is_ranked,
        columns('^(goals|assists|shots|xg|xa|action_value)$'),
        columns('^(npxg|xa|shots|key_passes|box_touches|crosses|saves)_(p90|percentile)'),
        columns('^(tackles|interceptions|clearances|recoveries|losses)_(p90|percentile)'),
        columns('^(progressive_.*|completed_.*|.*_won|.*_value)_(p90|percentile)')
    from player_stats
)

select
    counted.*,
    players.birth_date,
    pass_network_players.betweenness,
    jxt_centrality.centrality,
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
    columns('^((attack|defence|net)(_low|_high)?$|raw_xg|xpar)'),
    main_slots.got_indirect_p90,
    main_slots.got_indirect_p90_low,
    main_slots.got_indirect_p90_high,
    main_slots.got_direct_p90,
    main_slots.got_direct_p90_low,
    main_slots.got_direct_p90_high,
    main_slots.role as got_role,
    got_unrated_players.reason as got_reason
from counted
inner join players using (player_id)
left join pass_network_players using (player_id, team_id)
left join jxt_centrality using (player_id, team_id)
left join finishing using (player_id, team_id)
left join shot_stopping as keeping using (player_id, team_id)
left join player_xt using (player_id, team_id)
left join xpar using (player_id, team_id)
left join main_slots using (player_id, team_id)
left join got_unrated_players using (player_id, team_id)
left join leviathan_ratings using (player_id)
order by counted.minutes desc, player_id asc, team_id asc
