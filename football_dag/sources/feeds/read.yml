description: Reads matches of Opta, Stats Perform, WhoScored and kloppy.
layer: staging
provider: feeds
inputs: [raw_files]
tables:
  feed_matches:
    description: Matches of an event feed, each with its team sheets, line-up changes and problems.
    grain: listed match
    key: [match_id]
    columns:
      match_id:
      kickoff: timestamp | Date and time of kick-off in UTC; 1 July, with a warning, if not given.
      status: varchar | played, or why not.
      home_team_id: varchar | The home side.
      home_team_name: varchar | Its name.
      away_team_id: varchar | The away side.
      away_team_name: varchar | Its name.
      home_goals: integer | Goals of the home side, without a shoot-out.
      away_goals: integer | Goals of the away side, without a shoot-out.
      home_shootout_goals: integer | Kicks that the home side scored in a shoot-out.
      away_shootout_goals: integer | Kicks that the away side scored in it.
      stage: varchar | Stage of the competition, if given.
      round: integer | Matchday, if given.
      is_neutral: boolean | Whether the ground was neutral, or the home side is unknown.
      home_manager_id: varchar | The home side's manager, if named.
      home_manager_name: varchar | That manager's name.
      away_manager_id: varchar | The away side's manager, if named.
      away_manager_name: varchar | That manager's name.
      players: >
        struct(player_id varchar, player_name varchar, full_name varchar, "position" varchar,
        birth_date date, foot varchar)[]
        | Both team sheets.
      periods: struct(period_id integer, duration_seconds double)[] | How long each period lasted.
      lineup_events: >
        struct(event_order bigint, period_id integer, time_seconds double, team_id varchar,
        player_id varchar, kind varchar, replaced_player_id varchar)[]
        | Who started, came on and went off.
      formations: >
        struct(event_order bigint, period_id integer, time_seconds double, team_id varchar,
        formation varchar, player_id varchar, "role" varchar, slot integer)[]
        | Each player's place at kick-off and at each change of shape.
      problems: struct(severity varchar, reason varchar)[] | What the reader found wrong.
  feed_events:
    description: Events of an event feed in kloppy's vocabulary, in metres, without shoot-outs.
    grain: event
    key: [match_id, event_order]
    columns:
      match_id:
      event_order: bigint | The order of play.
      event_id: varchar | The provider's id of the event.
      period_id: integer | 1 to 4.
      time_seconds: double | Seconds since the period began.
      team_id:
      player_id: varchar | The player, if known.
      kind: varchar | kloppy's name for the event, such as pass, shot or duel; or tackle.
      result: varchar | kloppy's result, such as complete, offside, goal or own_goal.
      qualifiers: varchar[] | kloppy's qualifiers, such as cross, free_kick or head; a foul's card; and a shot's situation, such as from_corner.
      start_x: double | Where the event began, along the pitch.
      start_y: double | Where it began, across the pitch.
      end_x: double | Where it ended, along the pitch, if known.
      end_y: double | Where it ended, across the pitch, if known.
      receiver_id: varchar | Who received a completed pass, if known.
      provider_xg: double | The provider's own expected goals, for a shot.
