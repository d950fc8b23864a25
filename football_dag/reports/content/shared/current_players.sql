-- Advice is about those who took part in one of the team's latest matches.
select distinct
    team_id,
    stints.player_id
from stints
inner join sides using (match_id, team_id)
where sides.is_recent
