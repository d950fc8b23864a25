with appearances as (
    select
        *,
        appearance % 2 = 1 as is_odd
    from match_counts
    where appearance is not null
),

-- Set pieces and the foot used would tell players apart, but are not how they play.
binned as (
    select
        match_id,
        team_id,
        player_id,
        (5 * least(floor(start_x / 17.5), 5) + least(floor(start_y / 13.6), 4))::integer as zone,
        type_name as kind,
        case
            when type_name in ('pass', 'dribble')
                then round(atan2(end_y - start_y, end_x - start_x) * 4 / pi())::integer & 7
        end as direction,
        (end_x - start_x) * (end_x - start_x) + (end_y - start_y) * (end_y - start_y) as reach,
        (reach > 12 ** 2)::integer + (reach > 25 ** 2)::integer as length
    from actions
    where type_name in ('pass', 'cross', 'dribble', 'take_on', 'shot', 'interception', 'clearance')
),

tallies as (
    select
        binned.team_id,
        binned.player_id,
        appearances.is_odd,
        binned.zone,
        binned.kind,
        binned.direction,
        binned.length,
        count(*) as amount
    from binned
    inner join appearances using (match_id, team_id, player_id)
    group by grouping sets (
        (binned.team_id, binned.player_id, appearances.is_odd, binned.zone),
        (
            binned.team_id, binned.player_id, appearances.is_odd,
            binned.kind, binned.direction, binned.length
        )
    )
),

statistics as (
    select
        team_id,
        player_id,
        is_odd,
        sum(columns([
            'minutes', 'shots', 'key_passes', 'passes', 'progressive_passes',
            'final_third_passes', 'crosses', 'carries', 'progressive_carries', 'take_ons',
            'touches', 'box_touches', 'tackles', 'interceptions', 'clearances', 'recoveries',
            'losses', 'ground_duels', 'aerial_duels', 'aerial_duels_won', 'fouls', 'saves'
        ]))::double,
        sum(passes - completed_passes)::double as failed_passes
    from appearances
    group by team_id, player_id, is_odd
)

select
    team_id,
    player_id,
    is_odd,
    coalesce('zone ' || zone, concat_ws(' ', kind, direction, length)) as feature,
    amount
from tallies
where zone is not null or direction is not null
union all by name
select * from statistics
unpivot (amount for feature in (columns(* exclude (team_id, player_id, is_odd))))
