-- Many of Wyscout's names are escaped twice, and so are still JSON after parsing.
create or replace temp macro unescaped(name) as
coalesce(try(json_extract_string('"' || name || '"', '$')), name);

-- Some files say which match they hold only by their name.
create or replace temp macro match_of(path) as
try_cast(regexp_extract(path, '(\d+)\.json(\.gz)?$', 1) as bigint);

-- StatsBomb's own numbering, made unique by the row's place in its match.
create or replace temp macro event_order(event_index, place) as (event_index::bigint << 30) + place;
