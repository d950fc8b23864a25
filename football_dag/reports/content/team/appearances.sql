select
    team_id as file_of,
    match_id,
    player_id,
    stats.position,
    stats.is_starter::integer as is_starter,
    spells.replaced_player_id,
    if(spells.is_starter, null, spells.start_minute) as on_minute,
    if(spells.end_reason = 'full_time', null, spells.end_minute) as off_minute,
    nullif(spells.end_reason, 'full_time') as end_reason,
    round(stats.minutes)::integer as minutes,
    stats.goals,
    stats.assists,
    stats.shots,
    stats.key_passes,
    stats.completed_passes,
    stats.progressive_passes,
    stats.take_ons_won,
    stats.tackles,
    stats.interceptions,
    stats.aerial_duels_won,
    stats.saves,
    round(stats.xg, 2) as xg,
    round(stats.xa, 2) as xa,
    round(stats.action_value, 2) as action_value,
    round(player_form.rolling_value_p90, 3) as form
from player_match_stats as stats
left join spells using (match_id, team_id, player_id)
inner join chosen using (match_id, team_id)
left join player_form using (match_id, team_id, player_id)
order by file_of, chosen.number, spells.start_minute, player_id
