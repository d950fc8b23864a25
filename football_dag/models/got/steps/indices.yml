scope: league
inputs: [actions, players, stints, got_lineups, got_standings]
optional_inputs: [xt_grid]
settings: [got]
tables:
  got_players:
    description: >
      Generation of Threat by player, each from a Hawkes fit of their own: the matches started in
      that slot, cut at the team's first change of line-up. A threat is the ball reaching the
      danger area.
    grain: player and slot
    key: [team_id, player_id, slot]
    top_rows: got_indirect_p90 desc
    columns:
      <<: &slot_columns
        team_id:
        team_name:
        player_id:
        player_name:
        slot: integer | The place in the formation, 1 to 11; 1 is the goalkeeper.
        role: text | What the slot mostly was, such as centre-back or winger.
        touches: integer | Touches outside the danger area; a reception, carry and pass are one.
        touches_p90: double | Touches outside the danger area per 90 real minutes.
        got_direct: double | Threats that one touch sets off directly.
        got_direct_low: &low double | Lower end of its 95% interval.
        got_direct_high: &high double | Upper end of its 95% interval.
        got_indirect: double | Threats that one touch sets off, directly or through team-mates.
        got_indirect_low: *low
        got_indirect_high: *high
        got_direct_p90: double | Threats set off directly, per 90 real minutes.
        got_direct_p90_low: *low
        got_direct_p90_high: *high
        got_indirect_p90: double | Threats that the team would lose without these touches, per 90 real minutes.
        got_indirect_p90_low: *low
        got_indirect_p90_high: *high
        got_direct_paper_p90: double | got_direct_p90 on the paper's compressed clock.
        got_direct_paper_p90_low: *low
        got_direct_paper_p90_high: *high
        got_indirect_paper_p90: double | got_indirect_p90 on the paper's compressed clock.
        got_indirect_paper_p90_low: *low
        got_indirect_paper_p90_high: *high
      matches: &matches integer | Matches in the fit.
      minutes: &minutes double | Real minutes in the fit.
      is_best_slot: boolean | Whether this is the player's rated slot with the highest got_indirect_p90.
      role_rank: integer | Rank by got_indirect_p90 among the league's players in this role.
    checks:
      indirect_includes_direct:
        description: Indices are finite, and the indirect one includes the direct one.
        query: >
          select * from got_players
          where not (isfinite(got_indirect_p90_high) and got_indirect >= got_direct - 1e-9)
  got_slots:
    description: >
      A team's eleven slots, from one fit to its whole matches, in which a substitute takes over the
      slot. The player named is the one who held it longest.
    grain: team and slot
    key: [team_id, slot]
    top_rows: got_indirect_p90 desc
    columns:
      <<: *slot_columns
      player_share: double | The share of the fit's minutes in which the named player held the slot.
      x: double | Mean position of the slot's touches, in metres from the team's own goal line.
      y: double | Mean position of the slot's touches, in metres from the right touchline.
  got_teams:
    description: Each team's Generation of Threat in its main formation cluster, beside its results.
    grain: team
    key: [team_id]
    top_rows: got_direct desc
    columns:
      team_id:
      team_name:
      got_direct: double | Threats set off directly by one touch, summed over the eleven slots.
      got_direct_low: *low
      got_direct_high: *high
      got_rank: integer | Rank in the league by got_direct.
      table_rank: integer | Rank by points per match, then goal difference; null for a cup or part of a league.
      goals: integer | Goals scored in all the team's matches.
      cluster: integer | The main formation cluster; 1 is 4-3-3, 2 is 4-4-2, 3 is 3-5-2 and 4 is 3-4-3.
      matches: *matches
      minutes: *minutes
      touches_p90: double | Touches outside the danger area per 90 real minutes.
      threats_p90: double | Threats per 90 real minutes.
      threats: integer | Threats observed.
      direct_threats: double | Threats that the fit puts down to an earlier event.
      follow_up_threats: double | The part of direct_threats put down to an earlier threat, not to a slot.
      background_threats: double | Threats put down to nothing, such as those from crossed set pieces.
      clock_ratio: double | Time on the compressed clock over real time.
      spectral_radius: double | Of the branching matrix; a fit at 1 or above is unstable, and not published.
    checks:
      threats_add_up:
        description: Direct and background threats add up to those observed.
        query: select * from got_teams where abs(direct_threats + background_threats - threats) > 1e-6
  hawkes_branching:
    description: A team's branching matrix, which says whose touches set off whose, and the threats.
    grain: team and pair of slots
    key: [team_id, from_slot, to_slot]
    top_rows: weight desc
    columns:
      team_id:
      team_name:
      from_slot: integer | The slot of the earlier event; 12 is threat.
      to_slot: integer | The slot of the event set off; 12 is threat.
      weight: double | Events in to_slot that one event in from_slot sets off directly.
      weight_low: *low
      weight_high: *high
      events_p90: double | Events along this link per 90 real minutes.
      decay_per_second: double | How fast the excitation of to_slot fades.
  got_circuits:
    description: A team's five strongest chains of two slots, and of three, that end in a threat.
    grain: circuit
    key: [team_id, length, rank]
    top_rows: threats_p90 desc
    skip_if_empty: no team has a chain of touches that leads to a threat
    columns:
      team_id:
      team_name:
      length: integer | How many slots are in the chain.
      rank: integer | Rank among the team's chains of this length.
      slots: integer[] | The slots in order; the threat follows the last.
      circuit: text | The chain in the names of the slots' main players.
      threats_p90: double | Threats per 90 real minutes whose last links are this chain.
  got_unrated_teams:
    description: Why a team is missing from got_teams.
    grain: team without an estimate
    key: [team_id]
    columns:
      team_id:
      team_name:
      reason: &reason text | What was lacking.
  got_unrated_players:
    description: Why a player who appeared is missing from got_players.
    grain: player without an estimate
    key: [team_id, player_id]
    columns:
      team_id:
      team_name:
      player_id:
      player_name:
      reason: *reason
  threat_scores:
    like: model_scores
    description: >
      Generation of Threat on matches that it did not see: likelihood beside a Markov chain and a
      Poisson process, split-half reliability beside touches and xT, and the accuracy of
      inferred slots.
    skip_if_empty: no team has enough minutes in one formation cluster to be scored
