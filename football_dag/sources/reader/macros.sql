-- Providers draw the same markings on grids of their own, so plain scaling misplaces the box.
-- These stretch each band between two markings separately. `d` is a distance on the provider's
-- grid, and the other arguments are where that grid puts the markings.
create or replace temp macro band(d, near, far, metres) as
(abs(d - near) - abs(d - far) + (far - near)) * (metres::double / (2 * (far - near)));

create or replace temp macro to_centimetre(metres) as (metres * 100)::integer / 100;

create or replace temp macro from_goal_line(d, six, spot, box, half) as
band(d, 0, six, 5.5) + band(d, six, spot, 5.5) + band(d, spot, box, 5.5) + band(d, box, half, 36);

create or replace temp macro from_touchline(d, box, six, half) as
band(d, 0, box, 13.84) + band(d, box, six, 11) + band(d, six, half, 9.16);

create or replace temp macro pitch_x(x, six, spot, box, half) as
to_centimetre(
    52.5 + sign(x - half) * (52.5 - from_goal_line(half - abs(x - half), six, spot, box, half))
);

-- Both providers run y from the left wing; we run it from the right.
create or replace temp macro pitch_y(y, box, six, half) as
to_centimetre(
    34 - sign(y - half) * (34 - from_touchline(half - abs(y - half), box, six, half))
);

create or replace temp macro wyscout_x(x) as pitch_x(x, 6, 10, 16, 50);
create or replace temp macro wyscout_y(y) as pitch_y(y, 19, 37, 50);
create or replace temp macro statsbomb_x(x) as pitch_x(x, 6, 12, 18, 60);
create or replace temp macro statsbomb_y(y) as pitch_y(y, 18, 30, 40);

-- Many of Wyscout's names are escaped twice, and so are still JSON after parsing.
create or replace temp macro unescaped(name) as
coalesce(try(json_extract_string('"' || name || '"', '$')), name);

-- Some files say which match they hold only by their name.
create or replace temp macro match_of(path) as
try_cast(regexp_extract(path, '(\d+)\.json(\.gz)?$', 1) as bigint);

-- StatsBomb's own numbering, made unique by the row's place in the files.
create or replace temp macro event_order(event_index, row_id) as (event_index::bigint << 30)
+ row_id;
