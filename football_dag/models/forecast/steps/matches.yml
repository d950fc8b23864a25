scope: league
inputs: [fixtures]
optional_inputs: [forecast_sides, forecast_appearances]
earlier: [team_strength, forecast_appearances]
settings: [forecast]
tables:
  match_forecasts:
    description: >
      The result of every fixture after normal time. A played match has the forecast that could have
      been made from earlier days and its team sheets. Any other has today's, for the likely elevens.
    grain: listed match
    key: [match_id]
    top_rows: is_played, kickoff
    columns:
      match_id:
      kickoff:
      home_team_id:
      home_team_name:
      away_team_id:
      away_team_name:
      is_played:
      home_win: double | The chance of a home win.
      draw: double | The chance of a draw.
      away_win: double | The chance of an away win.
      home_expected_goals: double | The goals that the home side is expected to score.
      away_expected_goals: double | The goals that the away side is expected to score.
      likeliest_home_goals: integer | The home side's goals in the likeliest score.
      likeliest_away_goals: integer | The away side's goals in the likeliest score.
      has_lineups: boolean | Whether the starters, real or likely, were taken into account.
      matches_seen: integer | How many of the season's matches the less known side had played.
    checks:
      chances_add_up:
        description: The three chances add up to one.
        query: select * from match_forecasts where not abs(home_win + draw + away_win - 1) < 1e-6
  team_strength:
    description: >
      Each team with its usual eleven, before the season and after each of its matches, against an
      average side of the competition on neutral ground.
    grain: team and round
    key: [team_id, round]
    top_rows: round desc, net desc
    columns:
      team_id:
      team_name:
      round: integer | How many matches the team had played; 0 is before the season.
      match_id: text | The last of them.
      kickoff: timestamp | When that kicked off. The row knows every match up to the end of that day.
      attack: double | Goals that it would score in a match.
      defence: double | Goals that it would concede, so lower is better.
      net: double | Attack less defence.
      net_low: double | Lower end of the 95% interval on net.
      net_high: double | Upper end of that interval.
      attack_conversion: double | The factor in attack that its play does not explain; over 1, it scores more than it plays.
      defence_conversion: double | The same in defence; under 1, it concedes less than it allows.
      play_sd: double | The doubt about the rest of attack, as a standard deviation of its logarithm.
      league_goals: double | Goals of an average side against another.
      home_edge: double | A home side's goals over its visitors', between equal teams.
  season_projection:
    description: The final table of the regular season, from playing out its remaining matches. Whole leagues only.
    grain: team
    key: [team_id]
    top_rows: mean_place
    columns:
      team_id:
      team_name:
      matches_played: integer | Matches played.
      matches_left: integer | Matches that were simulated.
      matches_unlisted: integer | Those of them that the source does not list, assumed so that all teams meet twice.
      points: integer | Points so far.
      projected_points: double | Mean points at the end.
      points_low: integer | Lower end of the 90% interval on them.
      points_high: integer | Upper end of that interval.
      mean_place: double | Mean finishing place, by points, goal difference and goals.
      title_chance: double | The chance of finishing first.
      top_four_chance: double | The chance of finishing in the first four.
      bottom_three_chance: double | The chance of finishing in the last three.
      place_chances: double[] | The chance of each place, from the first.
    checks:
      places_add_up:
        description: Each team finishes somewhere.
        query: select * from season_projection where not abs(list_sum(place_chances) - 1) < 1e-9
