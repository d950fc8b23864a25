select
    * exclude (file_id),
    rowid as file_order
from events
where period_id is not null
