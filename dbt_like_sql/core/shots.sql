with listed as (
    select
        shots.match_id,
        shots.shot_id,
        shots.team_id,
        shots.player_id,
        shots.x,
        shots.y,
        shots.body_part,
        shots.situation,
        shots.is_goal,
        shots.is_on_target,
        shots.assist_player_id,
        shots.provider_xg,
        least(clocks.start_minute + shots.time_seconds / 60, clocks.end_minute) as minute,
        shots.period_id,
        case when shots.period_id is not null then shots.time_seconds end as time_seconds,
        case
            when shots.last_action is null then 'none'
            when
                shots.last_action in (
                    'pass', 'cross', 'through_ball', 'high_pass', 'carry',
                    'take_on', 'rebound', 'recovery', 'none'
                )
                then shots.last_action
            else 'other'
        end as last_action
    from stg_shots as shots
    inner join clocks
        on
            shots.match_id = clocks.match_id
            and shots.period_id is not distinct from clocks.period_id
),

-- On a clock of whole minutes, only the source's word "rebound" ties two shots together.
gathered as (
    select
        *,
        coalesce(
            last_action = 'rebound'
            and minute - lag(minute) over attempts <= 1
            and not lag(is_goal) over attempts,
            false
        ) as is_same_attack
    from listed
    window
        attempts as (
            partition by match_id, team_id
            order by minute, last_action = 'rebound', is_goal, length(shot_id), shot_id
        )
    union all by name
    select action_shots.*
    from action_shots
    anti join stg_shots on action_shots.match_id = stg_shots.match_id
),

-- The first instant of a match belongs to its first segment, like every later one.
placed as (
    select
        gathered.*,
        greatest(gathered.minute, 1e-9) as instant,
        gathered.team_id = matches.home_team_id as is_home,
        if(is_home, matches.home_team_name, matches.away_team_name) as team_name
    from gathered
    inner join matches on gathered.match_id = matches.match_id
    where gathered.team_id in (matches.home_team_id, matches.away_team_id)
),

keepers as (
    select
        placed.match_id,
        placed.shot_id,
        min(stints.player_id) as keeper_id
    from placed
    inner join stints
        on
            placed.match_id = stints.match_id
            and placed.team_id != stints.team_id
            and placed.instant > stints.start_minute
            and placed.instant <= stints.end_minute
    where stints.position = 'GK'
    group by placed.match_id, placed.shot_id
)

select
    placed.* replace (
        coalesce(placed.period_id, periods.period_id) as period_id,
        coalesce(placed.time_seconds, 60 * (placed.minute - periods.start_minute)) as time_seconds,
        players.player_id as player_id,
        assisters.player_id as assist_player_id
    ),
    players.player_name,
    keepers.keeper_id,
    segments.segment_id,
    sum((not placed.is_same_attack)::integer) over (
        partition by placed.match_id
        order by
            placed.team_id, placed.minute, placed.action_id, placed.last_action = 'rebound',
            placed.is_goal, length(placed.shot_id), placed.shot_id
    ) as attack_id
from placed
left join periods
    on
        placed.match_id = periods.match_id
        and placed.instant > periods.start_minute
        and placed.instant <= periods.end_minute
left join segments
    on
        placed.match_id = segments.match_id
        and placed.instant > segments.start_minute
        and placed.instant <= segments.end_minute
left join keepers on placed.match_id = keepers.match_id and placed.shot_id = keepers.shot_id
left join players on placed.player_id = players.player_id
left join players as assisters on placed.assist_player_id = assisters.player_id
