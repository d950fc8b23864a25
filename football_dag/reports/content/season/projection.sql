select
    team_id,
    matches_left,
    matches_unlisted,
    points,
    projected_points,
    points_low as projected_points_low,
    points_high as projected_points_high,
    title_chance,
    top_four_chance,
    bottom_three_chance,
    list_transform(place_chances, lambda chance: round(chance, 3)) as place_chances
from season_projection
order by mean_place, team_name
