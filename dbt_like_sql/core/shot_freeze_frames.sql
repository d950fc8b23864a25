select frames.*
from stg_freeze_frames as frames
semi join shots on frames.match_id = shots.match_id and frames.shot_id = shots.shot_id
where frames.x is not null and frames.y is not null
