description: Keeps the latest delivery of each match that came as plain tables or from Understat.
layer: staging
provider: tables
inputs: [raw_files]
tables:
  plain_matches:
    description: Matches that came as plain tables, each with its rows of the other four tables.
    grain: listed match
    key: [match_id]
    columns:
      match_id:
      kickoff: timestamp | Date and time of kick-off.
      home_team_id: varchar | The home side.
      home_team: varchar | Its name.
      away_team_id: varchar | The away side.
      away_team: varchar | Its name.
      home_goals: integer | Goals of the home side; null if the match is not yet played.
      away_goals: integer | Goals of the away side; null if the match is not yet played.
      stage: varchar | Stage of the competition, if given.
      home_manager: varchar | The home side's manager, if named.
      away_manager: varchar | The away side's manager, if named.
      home_rank: double | An outside ranking of the home side, if given.
      away_rank: double | An outside ranking of the away side, if given.
      appearances: >
        struct(team_id varchar, player_id varchar, player varchar, minute_on double,
        minute_off double, "position" varchar, passes_attempted integer)[]
        | The match's rows of appearances.
      shots: >
        struct(team_id varchar, player_id varchar, "minute" double, x double, y double,
        body_part varchar, situation varchar, outcome varchar, period integer,
        last_action varchar, provider_xg double, assist_player_id varchar, on_target varchar)[]
        | Its rows of shots, in order of play.
      passes: >
        struct(team_id varchar, passer_id varchar, receiver_id varchar, passes integer)[]
        | Its rows of passes.
      actions: >
        struct(action_id bigint, period_id integer, time_seconds double, team_id varchar,
        player_id varchar, type_name varchar, result_name varchar, bodypart_name varchar,
        start_x double, start_y double, end_x double, end_y double, receiver_id varchar)[]
        | Its rows of actions, in order of play.
