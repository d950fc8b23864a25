# By table: the figure that sums it up, its parameters, and a query for its rows.
xt_grid:
  figure: surface
  title: Expected threat, attacking to the right
  query: season/surface

player_xt:
  figure: ranking
  title: Most threat added by passes and carries
  params: {unit: xT per 90}
  rows: |
    select player_name as label, xt_p90 as value from player_xt
    qualify minutes >= max(minutes) over () / 4
    order by value desc limit 12

jxt_pairs:
  figure: ranking
  title: Pairs with most joint threat
  params: {unit: JxT per 90 minutes together}
  rows: |
    select player_a_name || ' and ' || player_b_name as label, jxt_p90 as value from jxt_pairs
    qualify shared_minutes >= max(shared_minutes) over () / 4
    order by value desc limit 12

chemistry_predictions:
  figure: calibration
  title: Predicted chemistry against observed, in tenths of the regular pairs
  params: {unit: JxT per 90}
  query: season/chemistry_calibration

shot_xg:
  figure: calibration
  title: Held-out xG against how often the shots scored
  params: {unit: scoring rate}
  query: season/xg_calibration

leviathan_ratings:
  figure: ranking
  title: Best net ratings, with 95% intervals
  params: {unit: xG difference per 90}
  rows: |
    select player_name as label, net as value, net_low as low, net_high as high
    from leviathan_ratings
    qualify minutes >= max(minutes) over () / 4
    order by value desc limit 12

xpar:
  figure: ranking
  title: Most points added, with 95% intervals
  params: {unit: Expected points above replacement}
  rows: |
    select player_name as label, xpar as value, xpar_low as low, xpar_high as high from xpar
    order by value desc limit 12

expected_table:
  figure: points
  title: Points won against points deserved
  rows: select team_name, points, expected_points from expected_table order by rank

got_players:
  figure: ranking
  title: Who starts most threats, with 95% intervals
  params: {unit: Indirect GoT per 90}
  rows: |
    select
      player_name as label,
      got_indirect_p90 as value,
      got_indirect_p90_low as low,
      got_indirect_p90_high as high
    from got_players
    where is_best_slot
    order by value desc limit 12

hawkes_branching:
  figure: matrix
  title: The branching matrix of the team with most direct GoT
  params: {unit: Touches or threats set off by one touch}
  rows: |
    with labels as (
      select team_id, slot, player_name as label from got_slots
      union all
      select team_id, 12, 'Threat' from got_teams
    )
    select from_slot as row, to_slot as "column", a.label as row_label, b.label as column_label, weight as value
    from hawkes_branching as links
    inner join labels as a on (links.team_id, from_slot) = (a.team_id, a.slot)
    inner join labels as b on (links.team_id, to_slot) = (b.team_id, b.slot)
    where links.team_id = (select arg_max(team_id, got_direct) from got_teams)

pass_forecasts:
  figure: calibration
  title: Forecast passes between two players against those completed
  params: {unit: passes}
  query: season/pass_calibration
