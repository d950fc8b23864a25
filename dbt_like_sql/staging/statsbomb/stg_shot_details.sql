select * replace (replace(lower(technique), ' ', '_') as technique) from statsbomb_shots
