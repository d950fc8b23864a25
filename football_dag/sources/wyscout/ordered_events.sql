select
    *,
    place as file_order
from numbered_events
where period_id is not null
