-- A change is clear beyond 2.5 standard errors: with a dozen measures, 2 would cry wolf.
with figures as (
    select
        team_id,
        sides.is_now,
        sides.points,
        sides.scored as goals_for,
        sides.conceded as goals_against,
        sides.xg_for,
        sides.xg_against,
        own.set_piece_xg as set_piece_xg_for,
        other.set_piece_xg as set_piece_xg_against,
        sides.xt_for,
        sides.xt_against,
        100 * own.possession as possession,
        100 * own.field_tilt as field_tilt,
        own.ppda,
        own.crosses
    from compared as sides
    left join team_match_stats as own using (match_id, team_id)
    left join team_match_stats as other
        on sides.match_id = other.match_id and sides.opponent_id = other.team_id
),

means as (
    select
        team_id,
        measure,
        avg(value) filter (is_now) as now,
        avg(value) filter (not is_now) as rest,
        count(*) filter (is_now) as now_matches,
        count(*) filter (not is_now) as rest_matches,
        (
            coalesce(var_pop(value) filter (is_now) * now_matches, 0)
            + coalesce(var_pop(value) filter (not is_now) * rest_matches, 0)
        ) / nullif(count(*) - 2, 0) as variance
    from figures unpivot (value for measure in (columns(* exclude (team_id, is_now))))
    group by team_id, measure
    having now_matches > 0 and rest_matches > 0
)

select
    team_id as file_of,
    measure,
    now,
    rest,
    now_matches,
    rest_matches,
    abs(now - rest) / nullif(sqrt(variance * (1 / now_matches + 1 / rest_matches)), 0) as errors,
    least(now_matches, rest_matches) >= getvariable('fewest_matches') and errors > 2.5 as is_clear
from means
order by file_of, measure
