with appearances as (
    select
        match_id,
        kickoff,
        unnest(appearances, recursive := true)  -- noqa: AL03
    from plain_matches
),

people as (
    select
        player_id,
        team_id,
        player,
        regexp_extract_all(strip_accents(lower(player)), '[\pL\d]+') as words,
        min(kickoff) as first_kickoff,
        list(distinct match_id) as match_ids
    from appearances
    group by player_id, team_id, player
),

-- `add` sees one delivery at a time. A transfer may respell a name, but keeps a word of it.
namesakes as (
    select
        later.player_id,
        later.player,
        earlier.player as earlier_player,
        unnest(later.match_ids) as match_id
    from people as later
    inner join people as earlier on later.player_id = earlier.player_id
    where
        later.team_id != earlier.team_id
        and later.first_kickoff > earlier.first_kickoff
        and not list_contains(later.words, earlier.words[-1])
        and not list_contains(earlier.words, later.words[-1])
)

select
    match_id,
    'excluded' as severity,
    'it is listed, but no appearances came for it' as reason
from plain_matches
where home_goals is not null and len(appearances) = 0
union
select
    match_id,
    'excluded' as severity,
    format('player id {} is {} here, and {} of another club', player_id, player, earlier_player)
        as reason
from namesakes
