-- Who filled each place in the matches that the circuits come from, the longest first.
select
    team_id as file_of,
    got_lineups.slot as node,
    player_id,
    got_lineups.player_name as name
from got_lineups
inner join got_formations using (match_id, team_id)
semi join chosen using (match_id, team_id)
semi join current_players using (team_id, player_id)
where got_formations.is_main_cluster
group by all
order by sum(got_lineups.end_minute - got_lineups.start_minute) desc, node asc, player_id asc
