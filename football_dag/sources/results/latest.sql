with delivered as (
    select
        *,
        file_index as delivery,
        home_goals is not null as is_played
    from read_parquet(getvariable('paths'), hive_partitioning = false, union_by_name = true)
),

-- A bare fixture never replaces a result, whichever came later.
latest as (
    select distinct on (match_id) *
    from delivered
    order by match_id asc, is_played desc, delivery desc
)

-- Where clubs meet often, a match's id holds its date, so a fixture that is moved gets a new one.
select latest.*
from latest
anti join latest as moved
    on
        not latest.is_played
        and latest.home_team_id = moved.home_team_id
        and latest.away_team_id = moved.away_team_id
        and latest.delivery < moved.delivery
        and latest.kickoff - interval 7 day < moved.kickoff
