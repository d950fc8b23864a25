-- How much is known of each team, and so what its page may claim.
select
    team_id,
    count(*) filter (is_used) as used,
    used < getvariable('fewest_matches') as is_thin,
    least(900, 45 * ceil(coalesce(sum(minutes), 0) / 180))::integer as regular_minutes
from chosen
group by team_id
