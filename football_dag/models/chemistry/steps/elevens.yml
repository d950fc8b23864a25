layer: marts
scope: pool
inputs: [player_profiles, pair_chemistry, match_roles]
optional_inputs: [got_formations, xpar, win_model]
settings: [chemistry]
tables:
  usual_elevens:
    description: >
      The eleven with the most minutes that fills each team's usual formation, without those who
      have since moved to another team of the pool. `scout` measures a signing against it.
    grain: team and slot
    key: [team_id, slot]
    columns:
      team_id:
      team_name:
      formation: &formation text | The team's usual formation, such as 4-3-3.
      slot: &slot integer | The place in the formation, 1 to 11; 1 is the goalkeeper.
      role: &role text | The slot's name, such as LCB or RW.
      player_id:
      player_name:
      minutes:
  best_elevens:
    description: >
      The eleven worth the most points in each team's usual formation, as `lineup` picks it with
      no options. Players who have since moved to another team of the pool are left out.
    grain: team and slot
    key: [team_id, slot]
    skip_if_empty: no team has a known goalkeeper and ten outfield players
    columns:
      team_id:
      team_name:
      formation: *formation
      slot: *slot
      role: *role
      x: double | Where to draw the slot, in metres from the team's own goal line.
      y: double | Where to draw the slot, in metres from the team's right touchline.
      player_id:
      player_name:
      minutes:
      value: double | Points above a replacement in 38 whole matches, synergy included, so that the column adds up to eleven_value.
      synergy: double | The part of the value that comes from playing with these ten rather than his usual team-mates.
      chemistry: double | Half the JxT per 90 of his ten pairs, so that the column adds up to eleven_chemistry.
      is_out_of_position: boolean | Whether he fills a slot for which the squad has nobody whose role it is.
      is_most_used: boolean | Whether he is in the most-used eleven too.
      eleven_value: double | This eleven's points above replacements in 38 matches.
      most_used_value: double | The same for the most-used eleven.
      eleven_chemistry: double | The JxT per 90 of this eleven's 55 pairs.
      most_used_chemistry: double | The same for the most-used eleven.
    top_rows: eleven_value desc, slot
