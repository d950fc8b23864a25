# Pitches have a fixed size and are scaled whole, so labels that are apart stay apart.
pitch_parts:
  - &along {field: x, type: quantitative, axis: null, scale: {domain: [-2.5, 107.5], nice: false}}
  - &across {field: y, type: quantitative, axis: null, scale: {domain: [-1, 69], nice: false}}
  - &across_upright {<<: *across, scale: {domain: [69, -1], nice: false}}
  - &sideways {width: 440, height: 280, encoding: {x: *along, y: *across}}
  - &upright {width: 350, height: 550, encoding: {x: *across_upright, y: *along}}
  - &grass
    data: {values: [{x: 0, y: 0}]}
    mark: {type: rect, color: *turf, aria: false}
    encoding: {x2: {datum: 68}, y2: {datum: 105}}
  - &lines
    data: {name: markings}
    mark: {type: line, color: *grey, strokeWidth: 1.1, strokeJoin: round, aria: false}
    encoding: {detail: {field: line}, order: {field: step}}
  - &lines_over_colour
    <<: *lines
    mark: {type: line, color: *ink, opacity: 0.35, strokeWidth: 1, aria: false}
  - &ends
    - {lookup: source, from: {data: {name: nodes}, key: node, fields: [x, y, label]}, as: [x, y, a]}
    - {lookup: target, from: {data: {name: nodes}, key: node, fields: [x, y, label]}, as: [x2, y2, b]}
    - {filter: isValid(datum.x) && isValid(datum.x2) && datum.value > 0 && datum.source != datum.target}
    - {window: [{op: row_number, as: rank}], sort: [{field: value, order: descending}]}
    - {filter: datum.rank <= links_shown}
    - {joinaggregate: [{op: max, field: value, as: most}]}
    - {calculate: datum.value / (heaviest || datum.most), as: weight}
  - &by_weight
    strokeWidth: {field: weight, type: quantitative, scale: {type: pow, exponent: 1.5, domain: [0, 1], range: [0.4, 9]}, legend: null}
    opacity: {field: weight, type: quantitative, scale: {domain: [0, 1], range: [0.1, 0.9]}, legend: null}
  - &players
    data: {name: nodes}
    transform:
      - {joinaggregate: [{op: max, field: value, as: most}]}
      - {calculate: "isValid(datum.value) && datum.most > 0 ? 60 + 570 * max(datum.value, 0) / datum.most : 400", as: area}
      # A long name takes two lines, and a long word smaller letters, so that none is cut.
      - {calculate: "length(datum.label) > 11 ? split(replace(datum.label, /^(.+[ -])(.+)$/, '$1|$2'), '|') : [datum.label]", as: lines}
      - {calculate: "max(length(trim(datum.lines[0])), length(peek(datum.lines)))", as: letters}
      - {calculate: "min(10, 114 / datum.letters)", as: size}
      - {calculate: "(datum.node === 12 ? -1 : 1) * (sqrt(datum.area) / 2 + 8)", as: drop}
      - {calculate: "datum.name + (isValid(datum.value) ? ': ' + format(datum.value, '.3~r') : '')", as: tip}
    layer:
      - mark: {type: circle, color: {expr: "datum.node === 12 ? '#d2601a' : '#14233c'"}, opacity: 1, stroke: white, strokeWidth: 2}
        encoding: {size: {field: area, type: quantitative, scale: null}, tooltip: {field: tip}}
      - mark:
          type: rect
          color: white
          opacity: 0.88
          cornerRadius: 3
          height: {expr: 3 + 10 * length(datum.lines)}
          width: {expr: "min(68, 5.7 * datum.letters + 7)"}
          yOffset: {expr: datum.drop + 5 * (length(datum.lines) - 1)}
          aria: false
      - mark: {type: text, fontSize: {expr: datum.size}, fontWeight: bold, lineHeight: 10, dy: {expr: datum.drop + 0.5}}
        encoding: {text: {field: lines}, tooltip: {field: tip}}

pitches:
  # rows: x, y, x2, y2, value
  surface:
    <<: *sideways
    params: [{name: unit, value: Chance of scoring before the ball is lost}]
    layer:
      - data: {name: rows}
        mark: {type: rect, stroke: white, strokeWidth: 0.4}
        encoding:
          x2: {field: x2}
          y2: {field: y2}
          color:
            field: value
            type: quantitative
            scale: {type: sqrt, range: *blues, interpolate: lab}
            legend: {title: {signal: unit}, format: .2~r, tickCount: 4}
          tooltip: {field: value, type: quantitative, format: .3f}
      - *lines_over_colour

  # rows: x, y, x2, y2, value, league, excess, label
  zones:
    <<: *sideways
    params: [{name: reach, value: 0.05}]
    layer:
      - data: {name: rows}
        mark: {type: rect, stroke: white, strokeWidth: 1}
        encoding:
          x2: {field: x2}
          y2: {field: y2}
          color:
            field: excess
            type: quantitative
            scale: {domain: {expr: "[-reach, -reach / 2, 0, reach / 2, reach]"}, range: *blue_to_orange, clamp: true}
            legend: {title: xT per 90 against the average side, format: .2~r, tickCount: 3}
          tooltip:
            - {field: value, title: This team, format: .3f}
            - {field: league, title: Average side, format: .3f}
      - *lines_over_colour
      - data: {name: rows}
        transform:
          - {calculate: (datum.x + datum.x2) / 2, as: x}
          - {calculate: (datum.y + datum.y2) / 2, as: y}
        mark: {type: text, fontWeight: bold}
        encoding: {text: {field: label}}

  # rows: x, y, xg, is_goal, player_name, player_id
  shots:
    width: 420
    height: 249
    params: [{name: colour, value: *blue}]
    encoding:
      x: *across_upright
      y: {<<: *along, scale: {domain: [66, 107.5], nice: false}}
    layer:
      - {<<: *grass, data: {values: [{x: 66, y: 0}]}}
      - <<: *lines
        mark: {type: line, color: *grey, strokeWidth: 1.1, clip: true, aria: false}
      - data: {name: rows}
        transform:
          - {calculate: "max(datum.x, 67)", as: x}
          - {calculate: "isValid(datum.xg) ? datum.xg : 0.08", as: chance}
          - {calculate: "datum.is_goal ? 'Goal' : 'No goal'", as: outcome}
        mark: {type: point, fill: {expr: colour}, opacity: 1, strokeWidth: 0.8, aria: false}
        encoding:
          size:
            field: chance
            type: quantitative
            scale: {domain: [0, 1], range: [10, 520]}
            legend: {title: null, values: [0.05, 0.2, 0.5], labelExpr: "datum.value + ' xG'", symbolOpacity: 0.3}
          stroke: {condition: {test: datum.is_goal, value: white}, value: {expr: colour}}
          fillOpacity: {condition: {test: datum.is_goal, value: 0.92}, value: 0.08}
          strokeOpacity: {condition: {test: datum.is_goal, value: 1}, value: 0.55}
          order: {field: is_goal}
          tooltip:
            - {field: player_name, title: Shot by}
            - {field: xg, title: xG, format: .2f}
            - {field: outcome, title: Outcome}

  # nodes: node, x, y, label, name, value. links: source, target, value
  network:
    <<: *upright
    params:
      - {name: colour, value: *blue}
      - {name: links_shown, value: 24}
      - {name: heaviest, value: 0}
    layer:
      - *grass
      - *lines
      - data: {name: links}
        transform: *ends
        layer:
          - transform: [{calculate: "datum.a + ' and ' + datum.b + ': ' + format(datum.value, '.3~r')", as: tip}]
            mark: {type: rule, color: {expr: colour}, strokeCap: round}
            encoding: {<<: *by_weight, x2: {field: y2}, y2: {field: x2}, tooltip: {field: tip}}
      - *players

  # As `network`, with a direction. Node 12 is threat.
  flow:
    <<: *upright
    params: [{name: links_shown, value: 22}, {name: heaviest, value: 0}]
    layer:
      - *grass
      - *lines
      - data: {name: links}
        transform: *ends
        layer:
          - transform:
              # Each arrow keeps to its own side of the line, so that both directions show.
              - {calculate: "atan2(datum.y - datum.y2, datum.x2 - datum.x)", as: heading}
              - {calculate: "hypot(datum.x2 - datum.x, datum.y2 - datum.y)", as: span}
              - {calculate: datum.x - 0.7 * sin(datum.heading), as: x}
              - {calculate: datum.y - 0.7 * cos(datum.heading), as: y}
              - {calculate: "max(datum.span - 6.5, datum.span / 2)", as: span}
              - {calculate: datum.x + datum.span * cos(datum.heading), as: x2}
              - {calculate: datum.y - datum.span * sin(datum.heading), as: y2}
              - {calculate: "datum.a + ' to ' + datum.b + ': ' + format(datum.value, '.2f')", as: tip}
            encoding:
              color: {condition: {test: datum.target == 12, value: *orange}, value: *blue}
              opacity: {field: weight, type: quantitative, scale: {domain: [0, 1], range: [0.55, 1]}, legend: null}
              tooltip: {field: tip}
            layer:
              - mark: rule
                encoding:
                  x2: {field: y2}
                  y2: {field: x2}
                  strokeWidth: {field: weight, type: quantitative, scale: {type: pow, exponent: 0.7, domain: [0, 1], range: [0.6, 7]}, legend: null}
              - mark:
                  type: point
                  filled: true
                  shape: M-0.8,0L0,-1.7L0.8,0Z
                  angle: {expr: datum.heading * 180 / PI}
                  size: {expr: 45 + 260 * datum.weight}
                encoding: {x: {<<: *across_upright, field: y2}, y: {<<: *along, field: x2}}
      - *players
