-- Advice is about those who took part in one of the team's latest matches.
select distinct
    team_id,
    player_match_stats.player_id
from player_match_stats
inner join sides using (match_id, team_id)
where sides.is_recent
