-- Advice is about those who took part in one of the team's latest matches.
select distinct
    team_id,
    match_counts.player_id
from match_counts
inner join sides using (match_id, team_id)
where sides.is_recent and match_counts.appearance is not null
