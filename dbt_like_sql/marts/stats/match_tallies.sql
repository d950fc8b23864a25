-- A row for each thing done, or batch of them, which counts under the columns that it names.
with chances as (
    select
        shots.*,
        shot_xg.xg
    from shots
    left join shot_xg using (match_id, shot_id)
),

deeds as (
    select * from action_counts
    union all by name
    select * from player_match_values
    union all by name
    select
        match_id,
        team_id,
        player_id,
        passes_attempted as listed_passes
    from stints
    union all by name
    select
        match_id,
        team_id,
        passer_id as player_id,
        passes as listed_completed_passes
    from passes
    where match_id not in (select action_counts.match_id from action_counts)
    union all by name
    select
        match_id,
        team_id,
        player_id,
        1 as scored
    from goals
    where not is_own_goal
    union all by name
    select
        match_id,
        team_id,
        player_id,
        1 as shots,
        is_on_target::integer as shots_on_target,
        (is_goal and situation = 'penalty')::integer as penalty_goals,
        xg,
        if(situation = 'penalty', 0, xg) as npxg
    from chances
    union all by name
    select
        match_id,
        team_id,
        assist_player_id as player_id,
        1 as key_passes,
        is_goal::integer as assists,
        xg as xa
    from chances
    where assist_player_id is not null
    union all by name
    select
        chances.match_id,
        if(chances.is_home, matches.away_team_id, matches.home_team_id) as team_id,
        chances.keeper_id as player_id,
        1 as saves
    from chances
    inner join matches using (match_id)
    where chances.is_on_target and not chances.is_goal
    union all by name
    select
        match_id,
        team_id,
        player_id,
        count_if(kind = 'ground') as ground_duels,
        count_if(kind = 'ground' and is_won) as ground_duels_won,
        count_if(kind = 'aerial') as aerial_duels,
        count_if(kind = 'aerial' and is_won) as aerial_duels_won
    from duels
    group by match_id, team_id, player_id
    union all by name
    select
        match_id,
        team_id,
        player_id,
        (card != 'red')::integer as yellow_cards,
        (card != 'yellow')::integer as red_cards
    from cards
),

sums as (
    select
        match_id,
        team_id,
        coalesce(player_id, '') as player_id,
        sum(columns(* exclude (match_id, team_id, player_id))) as "\0"
    from deeds
    group by all
),

-- Where anybody in a match has a figure, the others have zero.
filled as (
    select
        match_id,
        team_id,
        player_id,
        coalesce(
            columns(* exclude (match_id, team_id, player_id)),
            0 * max(abs(columns(* exclude (match_id, team_id, player_id)))) over whole_match
        ) as "\0"
    from sums
    window whole_match as (partition by match_id)
),

-- A match may well have no goal, save, key pass or card: other figures show that it could have.
zeros as (
    select
        *,
        0 * coalesce(shots, touches) as no_goals,
        0 * coalesce(touches, shots + max(key_passes) over ()) as no_key_passes,
        0 * coalesce(yellow_cards, touches + max(yellow_cards) over ()) as no_cards
    from filled
)

select
    * exclude (
        passes, listed_passes, listed_completed_passes, scored, penalty_goals,
        no_goals, no_key_passes, no_cards
    ) replace (
        coalesce(completed_passes, listed_completed_passes) as completed_passes,
        coalesce(key_passes, no_key_passes) as key_passes,
        coalesce(assists, no_key_passes) as assists,
        coalesce(xa, no_key_passes * xg) as xa,
        coalesce(saves, 0 * shots_on_target) as saves,
        coalesce(yellow_cards, no_cards) as yellow_cards,
        coalesce(red_cards, no_cards) as red_cards
    ),
    coalesce(passes, listed_passes) as passes,
    coalesce(scored, no_goals) as goals,
    coalesce(scored, no_goals) - penalty_goals as non_penalty_goals
from zeros
