-- A list of shots may name who set up every one, or only who set up the goals, or nobody.
with chances as (
    select
        shots.*,
        if(shots.is_home, matches.away_team_id, matches.home_team_id) as opponent_id,
        shots.assist_player_id is not null as is_assisted,
        shots.action_id is not null or is_assisted and not shots.is_goal as shows_key_passes,
        bool_or(shows_key_passes) over in_match as has_key_passes,
        has_key_passes or bool_or(is_assisted) over in_match
        or bool_or(is_assisted) over () and not bool_or(shows_key_passes) over () as has_assists
    from shots
    inner join matches using (match_id)
    window in_match as (partition by shots.match_id)
),

-- A row for each thing done, or batch of them, which counts under the columns that it names.
deeds as (
    select * from action_counts
    union all by name
    select
        match_id,
        team_id,
        player_id,
        passes_attempted as listed_passes,
        -- A match may well have no card.
        case when exists (select 1 from cards) then 0 end as yellow_cards,
        case when exists (select 1 from cards) then 0 end as red_cards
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
        1 as goals
    from goals
    where not is_own_goal
    union all by name
    select
        match_id,
        team_id,
        player_id,
        0 as goals,
        1 as shots,
        is_on_target::integer as shots_on_target,
        (is_goal and situation = 'penalty')::integer as penalty_goals
    from chances
    union all by name
    select
        match_id,
        team_id,
        assist_player_id as player_id,
        case when has_key_passes then is_assisted::integer end as key_passes,
        case when has_assists then (is_assisted and is_goal)::integer end as assists
    from chances
    union all by name
    select
        match_id,
        opponent_id as team_id,
        keeper_id as player_id,
        is_on_target::integer * (not is_goal)::integer as saves
    from chances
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
        sum(columns(* exclude (match_id, team_id, player_id)))::integer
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
            0 * max(columns(* exclude (match_id, team_id, player_id))) over whole_match
        )
    from sums
    window whole_match as (partition by match_id)
),

placed as (
    select
        filled.*,
        matches.kickoff,
        if(filled.team_id = matches.home_team_id, matches.away_team_id, matches.home_team_id)
            as opponent_id,
        coalesce(played.position, players.position) as position,
        match_roles.role,
        coalesce(played.is_starter, false) as is_starter,
        coalesce(played.minutes, 0) as minutes,
        -- Where the clock stops at 90, a late substitute has no stint, and may still score.
        players.player_id is not null
        and (played.minutes > 0 or filled.shots > 0 or filled.assists > 0 or filled.key_passes > 0)
        is true as has_played
    from filled
    inner join matches using (match_id)
    left join players using (player_id)
    left join stint_totals as played using (match_id, team_id, player_id)
    left join match_roles using (match_id, team_id, player_id)
)

select
    * replace (
        coalesce(passes, listed_passes) as passes,
        coalesce(completed_passes, listed_completed_passes) as completed_passes
    ),
    goals - penalty_goals as non_penalty_goals,
    case
        when has_played
            then row_number() over (partition by player_id, has_played order by kickoff, match_id)
    end as appearance
from placed
