scope: league
inputs: [stints, actions]
optional_inputs: [formations]
tables:
  got_lineups:
    description: >
      Who held each of a team's eleven slots, and when. Slots follow the source's formations, and
      are inferred from mean positions where it gives none.
    grain: spell in a slot
    key: [match_id, team_id, slot, start_minute]
    is_presorted: true
    skip_if_empty: no match has both a starting eleven and on-ball actions
    columns:
      match_id:
      team_id:
      slot: integer | The place in the formation, 1 to 11; 1 is the goalkeeper.
      role: text | What the slot is in this formation, such as centre-back or winger.
      player_id: text | The holder; null for someone whom the source does not identify.
      player_name:
      start_minute:
      end_minute:
      cluster: &cluster integer | The starting formation's family; 1 is 4-3-3, 2 is 4-4-2, 3 is 3-5-2 and 4 is 3-4-3.
      formation: &formation text | The starting formation, such as 4231.
      is_inferred: &is_inferred boolean | Whether formation and slots were inferred from mean positions.
    checks:
      slots_are_eleven:
        description: Slots run from 1 to 11.
        query: select * from got_lineups where slot not between 1 and 11
  got_formations:
    description: Each team's formation cluster in each match. Only its main cluster is fitted.
    grain: team in a match
    key: [match_id, team_id]
    skip_if_empty: no match has both a starting eleven and on-ball actions
    columns:
      match_id:
      team_id:
      team_name:
      cluster: *cluster
      formation: *formation
      is_inferred: *is_inferred
      is_main_cluster: boolean | Whether this is the cluster in which the team played most minutes.
      minutes:
      first_change_minute: double | The first substitution, sending-off or change of slots; else the end.
