# A chart that is `fluid` takes the width of its panel.
chart_parts:
  - &fluid {width: 640, autosize: {type: fit-x, contains: padding}}
  - &zero {data: {values: [{}]}, mark: {type: rule, color: *grey, aria: false}}

charts:
  # rows, in order: id, label, value, and low and high where there is an interval
  ranking:
    <<: *fluid
    height: {step: 22}
    params: [{name: unit, value: ""}]
    data: {name: rows}
    transform:
      - {window: [{op: row_number, as: rank}]}
      - {calculate: "datum.rank + '. ' + datum.label", as: ranked}
    encoding:
      y: {field: ranked, sort: null, scale: {type: band}, axis: {labelLimit: {expr: "min(240, max(130, width * 0.6))"}}}
      tooltip: [{field: label, title: Name}, {field: value, title: Estimate, format: .3~r}]
    layer:
      - transform: [{filter: "!isValid(datum.low)"}]
        mark: {type: bar, color: *blue, height: 12, cornerRadiusEnd: 2}
        encoding: {x: {field: value, type: quantitative, axis: {title: {expr: unit}}}}
      - transform: [{filter: isValid(datum.low)}]
        layer:
          - mark: {type: rule, color: *blue, opacity: 0.3, strokeWidth: 6, strokeCap: round}
            encoding: {x: {field: low, type: quantitative}, x2: {field: high}}
          - mark: {type: circle, color: *blue, size: 80, opacity: 1}
            encoding: {x: {field: value, type: quantitative}}

  # rows: team_id, team_name, points, expected_points
  points:
    <<: *fluid
    height: {step: 30}
    data: {name: rows}
    encoding:
      y: {field: team_name, sort: null, scale: {type: band}, axis: {grid: true, tickBand: center}}
      tooltip:
        - {field: team_name, title: Team}
        - {field: points, title: Points}
        - {field: expected_points, title: Expected, format: .1f}
    layer:
      - mark: {type: rule, color: *grey, strokeWidth: 2}
        encoding:
          x: {field: points, type: quantitative, title: Points, scale: {zero: false, padding: 10}}
          x2: {field: expected_points}
      - transform:
          - {calculate: datum.expected_points, as: Expected}
          - {calculate: datum.points, as: Won}
          - {fold: [Expected, Won]}
        mark: {type: point, filled: true, size: 85, opacity: 1}
        encoding:
          x: {field: value, type: quantitative}
          color: {field: key, title: null, scale: {range: [*orange, *blue]}}
          shape: {field: key, title: null, scale: {range: [diamond, circle]}}

  # rows: player_id, player_name, minutes, attack, defence, net. `chosen` is a player's id.
  attack_defence:
    <<: *fluid
    height: 260
    params: [{name: reach, value: 0.2}, {name: chosen, value: ""}]
    data: {name: rows}
    layer:
      - {<<: *zero, encoding: {x: {datum: 0, type: quantitative}}}
      - {<<: *zero, encoding: {y: {datum: 0, type: quantitative}}}
      - encoding:
          x: {field: attack, type: quantitative, title: "Attack: xG added per 90", scale: {domain: {expr: "[-reach, reach]"}, nice: false}, axis: {tickCount: 4}}
          y: {field: defence, type: quantitative, title: "Defence: xG allowed per 90", scale: {domain: {expr: "[-reach, reach]"}, reverse: true, nice: false}, axis: {tickCount: 4}}
          tooltip:
            - {field: player_name, title: Player}
            - {field: attack, title: Attack, format: +.3f}
            - {field: defence, title: Defence, format: +.3f}
        layer:
          - mark: {type: circle, color: *blue, opacity: 0.4, size: 28, aria: false}
          - transform: [{filter: datum.player_id == chosen}]
            layer:
              - mark: {type: circle, color: *orange, opacity: 1, size: 110, stroke: white}
              - mark: {type: text, fontWeight: bold, dy: -12, limit: 110, align: {expr: "datum.attack > 0 ? 'right' : 'left'"}}
                encoding: {text: {field: player_name}}

  # rows: row, column, row_label, column_label, value
  matrix:
    width: 300
    height: 300
    params: [{name: unit, value: ""}, {name: digits, value: .2f}]
    data: {name: rows}
    transform:
      - {joinaggregate: [{op: max, field: value, as: most}]}
      # The number in front sets the order, and keeps two players of one name apart.
      - {calculate: "format(datum.row, '02') + datum.row_label", as: down}
      - {calculate: "format(datum.column, '02') + datum.column_label", as: across}
    encoding:
      x: {field: across, axis: {labelExpr: "slice(datum.value, 2)", orient: top, labelAngle: -90, labelFontSize: 10, labelLimit: 130}}
      y: {field: down, axis: {labelExpr: "slice(datum.value, 2)", labelFontSize: 10, labelLimit: 130}}
      tooltip:
        - {field: row_label, title: Row}
        - {field: column_label, title: Column}
        - {field: value, title: Value, format: .3~r}
    layer:
      - mark: {type: rect, stroke: white, strokeWidth: 1.5, cornerRadius: 2}
        encoding:
          color:
            field: value
            type: quantitative
            scale: {domainMin: 0, range: *blues, interpolate: lab}
            legend: {title: {signal: unit}, tickCount: 4}
      - transform:
          - {filter: datum.value > datum.most / 8}
          - {calculate: "replace(format(datum.value, digits), /^0\\./, '.')", as: text}
        mark: {type: text, fontSize: 8.5}
        encoding:
          text: {field: text}
          color: {condition: {test: datum.value > 0.55 * datum.most, value: white}, value: *ink}

  # rows: side (0 at home), team_name, minute, xg, tip, and mark (goal, own_goal, red or none).
  # stoppages: minute, until. `clocks` labels the `ticks`.
  race:
    <<: *fluid
    height: 250
    params: [{name: ticks, value: [0, 45, 90]}, {name: clocks, value: [0, 45, 90]}]
    data: {name: rows}
    transform:
      - {window: [{op: sum, field: xg, as: total}], groupby: [side], sort: [{field: minute}]}
      - {calculate: "'' + datum.side + datum.team_name", as: team}
    encoding:
      x:
        field: minute
        type: quantitative
        scale: {nice: false, zero: true}
        axis: {title: Match clock, values: {expr: ticks}, tickCount: 12, labelExpr: "clocks[indexof(ticks, datum.value)]"}
    layer:
      - data: {name: stoppages}
        mark: {type: rect, color: *rule, opacity: 0.7, aria: false}
        encoding: {x2: {field: until}}
      - encoding:
          y: {field: total, type: quantitative, title: xG so far}
        layer:
          - mark: {type: line, interpolate: step-after, strokeWidth: 2.5}
            encoding:
              color: &side {field: team, title: null, scale: {range: [*blue, *orange]}, legend: {labelExpr: "slice(datum.value, 1)", orient: top, labelFontSize: 12, labelLimit: 150, symbolStrokeWidth: 4, symbolType: stroke, symbolOpacity: 1}}
          # Not a filter, which would leave a goalless match with an empty layer and no extent.
          - mark:
              type: point
              filled: true
              opacity: 1
              stroke: white
              shape: {expr: "datum.mark == 'red' ? 'M-0.7,-1h1.4v2h-1.4Z' : datum.mark == 'own_goal' ? 'diamond' : 'circle'"}
              size: {expr: "datum.mark ? (datum.mark == 'goal' ? 150 : 260) : 0"}
              strokeWidth: {expr: "datum.mark ? 1.5 : 0"}
            encoding:
              color: {<<: *side, condition: {test: "datum.mark == 'red'", value: "#d11a2a"}}
              tooltip: {field: tip}

  # rows, in order: number, value, and low and high where there is an interval
  trend:
    <<: *fluid
    height: 170
    params: [{name: unit, value: ""}, {name: along, value: ""}]
    data: {name: rows}
    transform:
      - {calculate: "isValid(datum.low) ? datum.low : datum.value", as: low}
      - {calculate: "isValid(datum.high) ? datum.high : datum.value", as: high}
    layer:
      - {<<: *zero, encoding: {y: {datum: 0, type: quantitative}}}
      - encoding:
          x: {field: number, type: quantitative, scale: {nice: false, zero: false}, axis: {title: {expr: along}, tickMinStep: 1, format: d, grid: false}}
        layer:
          - mark: {type: area, color: *blue, opacity: 0.15, aria: false}
            encoding: {y: {field: low, type: quantitative, axis: {title: {expr: unit}}}, y2: {field: high}}
          - mark: {type: line, color: *blue, strokeWidth: 2.5, point: {color: *blue, size: 22}}
            encoding:
              y: {field: value, type: quantitative}
              tooltip: {field: value, type: quantitative, format: .2f}

  # rows, in order: team_id, team_name, place, value
  places:
    <<: *fluid
    height: {step: 36}
    data: {name: rows}
    mark: {type: rect, stroke: white, strokeWidth: 1}
    encoding:
      x: {field: place, type: ordinal, axis: {orient: top, labelAngle: 0, labelOverlap: true, labelFontSize: 10, labelSeparation: 2}}
      y: {field: team_name, sort: null}
      color: {field: value, type: quantitative, scale: {type: sqrt, domain: [0, 1], range: *blues, interpolate: lab}, legend: {title: Chance, format: .0%, values: [0, 0.25, 1], gradientLength: 110}}
      tooltip:
        - {field: team_name, title: Team}
        - {field: place, title: Place}
        - {field: value, title: Chance, format: .1%}

  # rows, in order: match_id, label, xg_for, xg_against
  form:
    <<: *fluid
    height: 170
    data: {name: rows}
    transform:
      - {window: [{op: row_number, as: number}]}
      - {calculate: datum.xg_for, as: xG for}
      - {calculate: -datum.xg_against, as: xG against}
      - {fold: [xG for, xG against]}
    mark: {type: bar, cornerRadiusEnd: 2, width: {band: 0.8}}
    encoding:
      x: {field: number, type: ordinal, axis: {title: Match, labelAngle: 0, labelOverlap: true, labelFontSize: 11, labelColor: *muted}}
      y: {field: value, type: quantitative, title: xG, axis: {labelExpr: "format(abs(datum.value), '~f')"}}
      color: {field: key, title: null, scale: {domain: [xG for, xG against], range: [*blue, *orange]}}
      tooltip:
        - {field: label, title: Match}
        - {field: xg_for, title: xG for, format: .2f}
        - {field: xg_against, title: xG against, format: .2f}

  # rows: predicted, observed, n, low, high
  calibration:
    <<: *fluid
    height: 240
    params: [{name: unit, value: ""}]
    data: {name: rows}
    layer:
      - transform: [{fold: [predicted, observed]}]
        mark: {type: line, color: *grey, strokeDash: [4, 4], strokeWidth: 1, aria: false}
        encoding:
          x: {field: value, type: quantitative, axis: {title: {expr: "'Predicted ' + unit"}}}
          y: {field: value, type: quantitative, axis: {title: {expr: "'Observed ' + unit"}}}
      - encoding:
          x: {field: predicted, type: quantitative}
          tooltip:
            - {field: predicted, title: Predicted, format: .3~r}
            - {field: observed, title: Observed, format: .3~r}
            - {field: n, title: Cases}
        layer:
          - mark: {type: rule, color: *blue, opacity: 0.4, strokeWidth: 3}
            encoding: {y: {field: low, type: quantitative}, y2: {field: high}}
          - mark: {type: circle, color: *blue, size: 55, opacity: 1}
            encoding: {y: {field: observed, type: quantitative}}
