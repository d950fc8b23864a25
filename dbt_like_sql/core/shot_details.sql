select details.*
from stg_shot_details as details
semi join shots on details.match_id = shots.match_id and details.shot_id = shots.shot_id
