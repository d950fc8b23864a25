select * from statsbomb_matches
