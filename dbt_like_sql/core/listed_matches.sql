select
    stg_matches.* replace (
        coalesce(amended.kickoff, stg_matches.kickoff) as kickoff,
        coalesce(amended.status, stg_matches.status) as status,
        if(amended.status is null, stg_matches.home_goals, amended.home_goals) as home_goals,
        if(amended.status is null, stg_matches.away_goals, amended.away_goals) as away_goals
    )
from stg_matches
left join match_amendments as amended on stg_matches.match_id = amended.match_id
