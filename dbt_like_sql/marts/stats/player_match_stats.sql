select * from match_tallies
where appearance is not null
