with sides as (
    select
        match_id,
        kickoff,
        minutes,
        unnest([true, false]) as is_home,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([away_team_id, home_team_id]) as opponent_id,
        unnest([home_goals, away_goals]) as goals,
        unnest([away_goals, home_goals]) as goals_against
    from matches
),

chances as (
    select
        match_id,
        team_id,
        sum(capped_xg) as xg,
        sum(capped_xg) filter (situation != 'penalty') as npxg,
        sum(capped_xg) filter (situation in ('corner', 'set_piece', 'free_kick')) as set_piece_xg
    from shot_xg
    group by match_id, team_id
),

tallies as (
    select
        match_id,
        team_id,
        sum(columns(* exclude (
            match_id, team_id, player_id, kickoff, opponent_id, position, role, is_starter, minutes
        )))
    from match_tallies
    group by match_id, team_id
),

totals as (
    select
        tallies.* exclude (goals, xg, npxg),  -- noqa: RF02
        coalesce(chances.xg, 0 * tallies.xg) as xg,
        coalesce(chances.npxg, 0 * tallies.xg) as npxg,
        coalesce(chances.set_piece_xg, 0 * tallies.xg) as set_piece_xg
    from tallies
    left join chances using (match_id, team_id)
)

select
    sides.*,
    own.* exclude (match_id, team_id),  -- noqa: RF02
    other.xg as xg_against,
    own.passes / nullif(own.passes + other.passes, 0) as possession,
    own.final_third_touches / nullif(own.final_third_touches + other.final_third_touches, 0)
        as field_tilt,
    other.deep_passes / nullif(own.high_challenges + coalesce(other.deep_take_ons_won, 0), 0)
        as ppda
from sides
left join totals as own on sides.match_id = own.match_id and sides.team_id = own.team_id
left join totals as other on sides.match_id = other.match_id and sides.opponent_id = other.team_id
