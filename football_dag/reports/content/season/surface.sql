with cell as (
    select
        105 / (max(x_bin) + 1) as length,
        68 / (max(y_bin) + 1) as width
    from xt_grid
)

select
    xt_grid.x_bin * cell.length as x,
    xt_grid.y_bin * cell.width as y,
    (xt_grid.x_bin + 1) * cell.length as x2,
    (xt_grid.y_bin + 1) * cell.width as y2,
    xt_grid.xt as value
from xt_grid, cell
order by xt_grid.x_bin, xt_grid.y_bin
