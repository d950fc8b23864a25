description: Reads StatsBomb's raw files, taking each match from its latest readable delivery.
layer: staging
provider: statsbomb
inputs: [raw_files]
tables:
  statsbomb_events:
    description: StatsBomb's events outside shoot-outs, less receipts and pressures, with positions in metres.
    grain: event
    key: [match_id, event_order]
    columns:
      match_id: bigint | StatsBomb's id of the match.
      period_id:
      event_order: bigint | The order of play.
      event_id: text | StatsBomb's id of the event, for a shot.
      time_seconds: double | Seconds since the period began; never less than the event before.
      team_id: bigint | StatsBomb's id of the team.
      player_id: bigint | StatsBomb's id of the player.
      role: text | The player's position at the time.
      type_name: text | StatsBomb's type of event.
      subtype_name: text | The type of pass, shot, duel or goalkeeping.
      outcome_name: text | The outcome, or the card shown.
      body_part_name: text | The part of the body used.
      start_x:
      start_y:
      end_x:
      end_y:
      recipient_id: bigint | Whom a pass was meant for.
      is_cross: boolean | Whether a pass was a cross.
      is_high: boolean | Whether a pass went above the shoulder.
      is_through_ball: boolean | Whether a pass cut the last line.
      is_aerial_won: boolean | Whether the player won a header to do it.
      statsbomb_xg: double | StatsBomb's expected goals, for a shot.
      replacement_id: bigint | Who came on, for a substitution.
      replacement_name: text | That player's name.
  statsbomb_shots:
    description: What StatsBomb says of each shot that was known before the ball was struck.
    grain: shot
    key: [match_id, shot_id]
    columns:
      match_id: bigint | StatsBomb's id of the match.
      shot_id:
      is_counter_attack: boolean | Whether the play began as a counter-attack.
      is_first_time: boolean | StatsBomb's first_time.
      is_under_pressure: boolean | StatsBomb's under_pressure.
      is_one_on_one: boolean | StatsBomb's one_on_one.
      is_open_goal: boolean | StatsBomb's open_goal.
      is_aerial: boolean | StatsBomb's aerial_won.
      technique: text | StatsBomb's name for the technique.
      freeze_frame: struct(x double, y double, is_teammate boolean, is_keeper boolean)[] | The other players in view.
  statsbomb_shootouts:
    description: The kicks scored in shoot-outs.
    grain: team in a shoot-out
    key: [match_id, team_id]
    columns:
      match_id: bigint | StatsBomb's id of the match.
      team_id: bigint | StatsBomb's id of the team.
      goals: integer | Kicks scored.
  statsbomb_tactics:
    description: The players of each starting eleven and tactical shift.
    grain: player in such an event
    key: [match_id, event_order, player_id]
    columns:
      match_id: bigint | StatsBomb's id of the match.
      event_order: bigint | The event, as in statsbomb_events.
      formation: text | The shape.
      player_id: bigint | StatsBomb's id of the player.
      player_name: text | The player's full name.
      role: text | The player's position.
  statsbomb_matches:
    description: The listed matches.
    like: stg_matches
  statsbomb_players:
    description: Everyone in the line-up files.
    grain: player
    key: [player_id]
    columns:
      player_id: bigint | StatsBomb's id of the player.
      full_name: text | The full name.
      nickname: text | The name that the player is known by, where it differs.
      birth_date: date | Date of birth, which the open data leaves out.
  statsbomb_file_problems:
    description: Matches whose files are missing or broken.
    like: stg_problems
