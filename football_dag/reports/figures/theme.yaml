# Blue against orange stays distinct in the common kinds of colour blindness. frame.css has the same.
colours:
  - &ink "#14233c"
  - &muted "#5a6779"
  - &grey "#a9b3c1"
  - &rule "#e6eaf0"
  - &turf "#f5f8fb"
  - &blue "#1565b0"
  - &orange "#d2601a"
  - &blues ["#f5f8fb", "#c3dcf2", "#7db4e2", "#3583c8", "#11569b", "#0b2f5e"]
  - &blue_to_orange ["#5b9fd8", "#b5d3ee", "#f7f7f7", "#f8c9a0", "#ea8a3f"]

theme:
  font: Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif
  background: transparent
  padding: 4
  view: {stroke: null}
  title: {color: *ink, fontSize: 14, anchor: start, subtitleColor: *muted, offset: 10}
  text: {color: *ink, fontSize: 11}
  axis:
    domain: false
    ticks: false
    gridColor: *rule
    labelColor: *muted
    labelFontSize: 11
    labelPadding: 6
    labelSeparation: 6
    titleColor: *muted
    titleFontSize: 11
    titleFontWeight: normal
    titlePadding: 8
    tickCount: 5
  axisBand: {labelColor: *ink, labelFontSize: 12, title: null, labelLimit: 130}
  legend:
    orient: bottom
    direction: horizontal
    offset: -6
    padding: 14
    titleLimit: 400
    titleFontSize: 10.5
    labelColor: *muted
    labelFontSize: 11
    labelLimit: 130
    labelSeparation: 8
    titleColor: *muted
    titleFontWeight: normal
    gradientThickness: 8
    gradientLength: 220
