select
    kicks.match_id,
    sum(if(kicks.team_id::text = matches.home_team_id, kicks.goals, 0)) as home_goals,
    sum(if(kicks.team_id::text = matches.away_team_id, kicks.goals, 0)) as away_goals
from statsbomb_shootouts as kicks
inner join statsbomb_matches as matches on kicks.match_id::text = matches.match_id
group by kicks.match_id
