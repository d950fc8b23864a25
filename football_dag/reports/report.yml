description: >
  A static site with a page for every league, team, player and match. It opens from disk with no
  server and no network, and can be zipped and sent.
layer: report
scope: lake
writes: report/index.html
optional_inputs: [report_pages, report_play, player_links, team_links]
