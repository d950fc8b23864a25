description: Reads Wyscout's raw files, taking each match from its latest readable delivery.
layer: staging
provider: wyscout
inputs: [raw_files]
tables:
  wyscout_events:
    description: Wyscout's events outside shoot-outs, with positions in metres.
    grain: event
    key: [match_id, period_id, time_seconds, file_order]
    is_presorted: true
    columns:
      file_order: bigint | The event's place among its match's in the file, which breaks ties in time.
      match_id: bigint | Wyscout's id of the match.
      event_id: bigint | Wyscout's id of the event.
      period_id:
      time_seconds:
      team_id: bigint | Wyscout's id of the team.
      player_id: bigint | Wyscout's id of the player; null where it gives 0.
      subtype_id: smallint | Wyscout's subEventId, whose tens are its eventId; 60 for an offside, 73 for a carry that version 3 marks.
      start_x:
      start_y:
      end_x: double | Where it ended, along the pitch; null for a corner-flag placeholder.
      end_y: double | Where it ended, across the pitch; null for a corner-flag placeholder.
      tags: smallint[] | Wyscout's tag ids.
      recipient_id: bigint | Whom a pass reached, which only version 3 says.
      provider_xg: double | Wyscout's expected goals for a shot, which only version 3 gives.
  wyscout_team_sheets:
    description: Each side of each listed match.
    grain: match and side
    key: [match_id, is_home]
    columns:
      match_id: bigint | Wyscout's id of the match.
      is_home: boolean | Whether this is the side listed at home.
      kickoff: timestamp | Kick-off, in UTC.
      status: text | played, or why not.
      gameweek: integer | The matchday; 0 in a knockout round.
      team_id: bigint | Wyscout's id of the team.
      team_name:
      is_national: boolean | Whether it is a national team.
      coach_id: bigint | Wyscout's id of the coach; null where it gives 0.
      coach_name: text | The coach's name, if coaches.json has it.
      goals: integer | Goals with extra time and without a shoot-out.
      shootout_goals: integer | Kicks scored in a shoot-out; 0 or null without one.
      starters: bigint[] | The starting eleven.
      bench: bigint[] | The substitutes named.
      red_cards: struct(player_id bigint, "minute" integer)[] | Red cards, on the pitch or off it.
      substitutions: struct(player_in bigint, player_out bigint, "minute" integer, moment double)[] | Substitutions, on the match clock; the API may also give period_id * 10000 + time_seconds.
      shapes: struct(moment double, shape text, player_id bigint, "position" text)[] | Each player's place in each formation, which only the API gives.
      is_side_unknown: boolean | Whether the files do not say which side was at home.
  wyscout_players:
    description: Everyone in players.json.
    grain: player
    key: [player_id]
    columns:
      player_id: bigint | Wyscout's id of the player.
      short_name: text | The name that the player is known by.
      full_name: text | First and last names.
      role_code: text | GK, DF, MD or FW.
      birth_date: date | Date of birth.
      foot: text | The stronger foot, as Wyscout writes it.
  wyscout_api_sheets:
    description: What the API's files say besides their events, kept so that each is parsed once.
    grain: match
    key: [match_id]
    skip_if_empty: the files are not from the API
    columns:
      match_id:
      sheet: text | Its listing, players, teams, coaches and warnings, as JSON.
  wyscout_file_problems:
    description: Matches whose files are missing or broken.
    like: stg_problems
