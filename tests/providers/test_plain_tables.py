import csv
import tempfile
from datetime import datetime
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import football_dag
from football_dag.errors import UserError
from football_dag.sources import tables
from football_dag.sources.bundle import open_bundle
from football_dag.sources.delivery import AddOptions
from football_dag.sources.tables.dates import read_dates
from football_dag.sources.tables.sheet import Sheet
from tests.providers.write_tables import plain_tables, save

TABLES = plain_tables()


def read(folder, **options):
    records = {}
    with open_bundle(folder) as bundle:
        for delivery in tables.deliveries(bundle, AddOptions(**options)):
            rows = pq.read_table(delivery.matches[0].parts["listing"].path).to_pylist()
            records.setdefault(delivery.league_season.key, []).extend(rows)
        if bundle.problems:
            raise UserError("\n".join(bundle.problems))
    return records


def fresh():
    return {name: table.copy() for name, table in TABLES.items()}


def joined(*deliveries):
    return {name: pd.concat(each[name] for each in deliveries) for name in deliveries[0]}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return read(save(TABLES, tmp_path_factory.mktemp("plain")))


def test_values_are_typed(expected):
    [record] = expected["utopia-league/utopia-league/2023-24"]
    assert (record["match_id"], record["kickoff"]) == ("7001", datetime(2024, 1, 13, 15))
    assert len(record["appearances"]) == 23
    penalty = next(shot for shot in record["shots"] if shot["situation"] == "penalty")
    assert (penalty["player_id"], penalty["x"], penalty["minute"]) == ("109", 94, 10.17)


@settings(max_examples=10)
@given(
    separator=st.sampled_from(",;\t|"),
    decimal=st.sampled_from(".,"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    case=st.sampled_from([str.lower, str.upper, lambda word: word.replace("_", " ").title()]),
    above=st.sampled_from(["", "Season report\n\n", "sep=;\n", "# exported, today\n"]),
    below=st.sampled_from(["", "\n\n", "Total\n", "\nSource: us, 2023-24\nChecked by Ann\n"]),
    date=st.sampled_from(["13/01/2024 15:00", "1/13/24 3:00 PM", "13 Jan 2024 15:00", "45304.625"]),
    has_float_ids=st.booleans(),
    order=st.randoms(use_true_random=False),
)
def test_every_way_of_saving_gives_the_same_result(
    expected, separator, decimal, line_end, encoding, quoting, case, above, below, date,
    has_float_ids, order,
):  # fmt: skip
    with tempfile.TemporaryDirectory() as folder:
        for name, table in fresh().items():
            for column in table.columns:
                if column == "kickoff":
                    table[column] = date
                elif column in ("position", "situation", "outcome", "type_name"):
                    table[column] = table[column].map(case)
                elif column.endswith("_id") and has_float_ids:
                    table[column] = table[column].astype(float)
            table = table[order.sample(list(table), table.shape[1])].rename(columns=case)
            text = table.to_csv(index=False, sep=separator, decimal=decimal, quoting=quoting)
            text = text.replace("\n", f"\n{separator * 3}\n", 1)
            file = Path(folder, f"Export - {case(name)}.CSV")
            file.write_text(above + text + below, encoding=encoding, newline=line_end)
        assert read(Path(folder)) == expected


def test_parquet_gives_the_same_result(expected, tmp_path):
    typed = fresh()
    kickoff = pd.to_datetime(typed["matches"].kickoff, utc=True)
    typed["matches"]["kickoff"] = kickoff.dt.tz_convert("Europe/Madrid")
    typed["shots"]["player_id"] = typed["shots"].player_id.astype(float)
    for name, table in typed.items():
        table.set_index("match_id").to_parquet(tmp_path / f"{name}.parquet")
    assert read(tmp_path) == expected


def save_workbook(file, sheets):
    with pd.ExcelWriter(file) as workbook:
        for name, table in sheets.items():
            if "kickoff" in table:
                table = table.astype({"kickoff": "datetime64[s]"})
            table.to_excel(workbook, sheet_name=name, index=False, startrow=2, startcol=1)


def test_a_workbook_gives_the_same_result(expected, tmp_path):
    sheets = {name.title(): table for name, table in TABLES.items()}
    save_workbook(tmp_path / "Season.xlsx", {"Read me": pd.DataFrame({"By": ["Ann"]})} | sheets)
    assert read(tmp_path) == expected


def test_a_workbook_a_table_gives_the_same_result(expected, tmp_path):
    for name, table in TABLES.items():
        save_workbook(tmp_path / f"{name}.xlsx", {"Sheet1": pd.DataFrame(), "Sheet2": table})
    assert read(tmp_path) == expected


def test_workbooks_of_two_matchdays_may_share_a_folder(tmp_path):
    for number in (1, 2):
        save_workbook(tmp_path / f"week {number}.xlsx", plain_tables(number))
    assert [len(records) for records in read(tmp_path).values()] == [2]


def test_a_workbook_names_the_sheet_and_row_of_a_fault(tmp_path):
    wrong = fresh() | {"shots": TABLES["shots"].assign(provider_xg="#DIV/0!")}
    save_workbook(tmp_path / "club.xlsx", wrong)
    with pytest.raises(UserError, match=r"club\.xlsx, sheet shots, row 4 .*'#DIV/0!' is not a"):
        read(tmp_path)


def test_a_damaged_workbook_keeps_its_folder_out(tmp_path):
    save({name: TABLES[name] for name in ("matches", "appearances")}, tmp_path)
    (tmp_path / "shots.xlsx").write_bytes(b"PK")
    with pytest.raises(UserError, match=r"shots\.xlsx cannot be opened as a workbook"):
        read(tmp_path)


def test_a_singular_name_is_read_and_an_unknown_one_is_named(expected, tmp_path, caplog):
    names = {"matches": "match", "shots": "Our shot", "passes": "pass"}
    save({names.get(name, name): table for name, table in TABLES.items()}, tmp_path)
    save({"tackles": TABLES["passes"]}, tmp_path)
    assert read(tmp_path) == expected
    assert "Left out: tackles.csv" in caplog.text


def test_packed_tables_are_read_and_notes_beside_them_are_not(expected, tmp_path, caplog):
    for name, table in TABLES.items():
        table.to_csv(tmp_path / f"{name}.csv.gz", index=False)
    save({"shots by player": TABLES["passes"]}, tmp_path)
    save({"top_shots": TABLES["passes"]}, tmp_path / "analysis")
    assert read(tmp_path) == expected
    assert "Left out: shots by player.csv" in caplog.text


def test_real_seasons_come_in_whole(real_lake):
    lake = real_lake("tables/understat-epl", select=["match_quality"])
    assert lake.table("match_quality").status.value_counts().to_dict() == {"ok": 6 * 380}


@settings(max_examples=20)
@given(table=st.sampled_from(list(TABLES)), place=st.floats(0, 1), noise=st.binary(max_size=6))
def test_damage_is_read_or_explained(table, place, noise):
    with tempfile.TemporaryDirectory() as folder:
        file = save(
            {name: TABLES[name] for name in ("matches", "appearances", table)}, Path(folder)
        )
        file /= f"{table}.csv"
        content = file.read_bytes()
        cut = int(place * len(content))
        file.write_bytes(content[:cut] + noise + content[cut + 3 :])
        try:
            assert len(read(Path(folder))) == 1
        except UserError as error:
            assert f"{table}.csv" in str(error) or table == "matches"


@pytest.mark.parametrize(
    ("table", "column", "value", "message"),
    [
        ("shots", "match_id", 9, "shots.csv, row 4: match_id 9 is not in matches.csv"),
        ("shots", "x", 105.5, "shots.csv, row 4: x 105.5 is off the pitch"),
        ("actions", "end_y", -1, "actions.csv, row 4: end_y -1 is off the pitch"),
        ("shots", "y", "#DIV/0!", "row 4: y '#DIV/0!' is not a number"),
        ("shots", "outcome", "wide", "row 4: outcome 'wide' is not one of goal, no_goal"),
        ("shots", "player_id", 114, "row 4: player_id 114 did not play for team 1"),
        ("shots", "player_id", "1.23E+11", "row 4: player_id 1.23E.11 was shortened"),
        ("passes", "team_id", 3, "passes.csv, row 4: team_id 3 is not a team of match 7001"),
        ("passes", "passes", 1.5, "row 4: passes 1.5 is not a whole number"),
        ("appearances", "minute_on", 99, "row 4: minute_off 95 is before minute_on 99"),
        ("appearances", "player_id", 101, "row 4: an earlier row has the same match_id 7001"),
        ("appearances", "player", None, "appearances.csv, row 4: player has no value"),
        ("actions", "time_seconds", "1,204", "row 4: time_seconds 1,204 could be thousands"),
        ("matches", "season", "Dec-11", "matches.csv, row 2: season 'Dec-11' is not written"),
        ("matches", "away_goals", None, "row 2: give both home_goals and away_goals"),
        ("matches", "kickoff", "01/02/2024", "row 2: kickoff '01/02/2024' could be day first"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_added(tmp_path, table, column, value, message):
    wrong = fresh()
    wrong[table] = wrong[table].astype(object)
    wrong[table].loc[min(2, len(wrong[table]) - 1), column] = value
    with pytest.raises(UserError, match=message):
        football_dag.add(tmp_path / "lake", save(wrong, tmp_path / "files"))
    assert not (tmp_path / "lake").exists()


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: "Shots\n\n" + text.replace("minute", "time"), "row 3: missing column minute"),
        (lambda text: "Shots\n\n" + text.replace("94.0", "940"), "row 6: x 940 is off the pitch"),
        (lambda text: text.replace("10.17", "10,17"), "row 4: there are more cells than"),
        (lambda text: text.replace(",goal", ',"goal', 1), "row 4: a quotation mark is never"),
        (lambda text: text[: text.rindex("7001") + 6], r"shots.csv, row \d+: minute has no value"),
        (lambda text: "", "shots.csv is empty"),
        (lambda text: "Zoë\n" + text, "shots.csv is not UTF-8 text"),
    ],
)
def test_a_wrong_layout_is_named(tmp_path, edit, message):
    file = save(TABLES, tmp_path) / "shots.csv"
    file.write_text(edit(file.read_text()), encoding="cp1252")
    with pytest.raises(UserError, match=message):
        read(tmp_path)


def test_positions_on_another_scale_are_refused(tmp_path):
    scaled = joined(plain_tables(1), plain_tables(2))
    scaled["shots"]["x"] /= 105
    with pytest.raises(UserError, match="100% of the shots are from the team's own half"):
        read(save(scaled, tmp_path))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": 88.5, "y": 50, "situation": "penalty"}, "a penalty at x 88.5, y 50 is on a scale"),
        ({"y": 51, "situation": "open_play"}, "the shots of match 2 centre on y = 51"),
        ({"minute": 10, "period": 2}, "minute 10 is before period 2 begins"),
        ({"minute": 40, "period": None}, "match 2 has no shot after minute 50"),
    ],
)
def test_one_match_on_another_scale_or_clock_is_refused(tmp_path, change, message):
    odd = plain_tables(2)
    odd["shots"] = pd.concat([odd["shots"]] * 4).assign(**change)
    with pytest.raises(UserError, match=message):
        read(save(joined(plain_tables(1), odd), tmp_path))


@pytest.mark.parametrize(("kickoff", "is_transfer"), [("2024-01-13", False), ("2024-02-13", True)])
def test_one_id_under_two_names_is_a_transfer_only_if_there_was_time(
    tmp_path, kickoff, is_transfer
):
    first, second = ({t: plain_tables(n)[t] for t in ("matches", "appearances")} for n in (1, 2))
    first["matches"]["kickoff"], second["matches"]["kickoff"] = "2024-01-13", kickoff
    second["appearances"]["player_id"] = second["appearances"].player_id.replace({101: 9, 201: 101})
    folder = save(joined(first, second), tmp_path)
    if is_transfer:
        assert read(folder)
    else:
        with pytest.raises(UserError, match=r"player_id 101 is .* of team 2, and in row 2 "):
            read(folder)


def dates(*cells):
    return list(read_dates(Sheet("matches.csv", pd.DataFrame({"kickoff": cells})), "kickoff"))


@settings(max_examples=60)
@given(
    days=st.lists(st.dates(datetime(1990, 1, 1).date(), datetime(2040, 1, 1).date()), min_size=1),
    spelling=st.sampled_from(
        ["%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%Y%m%d", "%d-%b-%y", "%A, %B %d, %Y"]
    ),
)
def test_dates_are_right_or_refused(days, spelling):
    is_ambiguous = all(day.day <= 12 for day in days) and any(d.day != d.month for d in days)
    cells = [day.strftime(spelling) for day in days]
    if is_ambiguous and spelling in ("%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y"):
        with pytest.raises(UserError, match="could be day first or month first"):
            dates(*cells)
    else:
        assert [moment.date() for moment in dates(*cells)] == days


@pytest.mark.parametrize("cell", ["13/01", "Jan 2024", "2024-13-01", "15:00", "31/02/2024", "7"])
def test_a_partial_or_impossible_date_is_refused(cell):
    with pytest.raises(UserError, match="is not a date"):
        dates(cell)


def test_day_and_month_cannot_change_places_within_a_file():
    with pytest.raises(UserError, match="in another order"):
        dates("13/01/2024", "01/14/2024")


def test_one_file_may_hold_several_league_seasons(tmp_path):
    cup = plain_tables(2)
    cup["matches"] = cup["matches"].assign(league="Cup", season="2024", gender="Female")
    folder = save(joined(plain_tables(1), cup), tmp_path / "files")
    added = football_dag.add(tmp_path / "lake", folder, source="Our club")
    assert [(each.league_season.key, each.league_season.gender) for each in added] == [
        ("our-club/cup/2024", "women"),
        ("our-club/utopia-league/2023-24", "men"),
    ]
    again = football_dag.add(tmp_path / "lake", folder, source="Our club")
    assert [each.new_files for each in again] == [0, 0]


@pytest.mark.parametrize("empty", [["appearances"], ["shots"], list(TABLES)[1:]])
def test_a_table_may_have_no_rows(tmp_path, empty):
    [[record]] = read(save(fresh() | {t: TABLES[t].head(0) for t in empty}, tmp_path)).values()
    assert all(record[table] == [] for table in empty)


def test_a_last_row_with_few_cells_is_no_note(tmp_path):
    matches = TABLES["matches"].assign(**{f"extra {n}": None for n in range(12)})
    fixture = matches.assign(league="Other Cup", match_id=2, home_goals=None, away_goals=None)
    assert len(read(save(fresh() | {"matches": pd.concat([matches, fixture])}, tmp_path))) == 2


def test_league_and_season_may_be_given_instead(tmp_path):
    unnamed = fresh() | {"matches": TABLES["matches"].drop(columns=["league", "season"])}
    assert list(read(save(unnamed, tmp_path), league="U21", season="2024")) == ["u21/u21/2024"]


def test_a_faulty_folder_does_not_stop_its_neighbours(tmp_path, caplog):
    save(plain_tables(1), tmp_path / "files" / "first")
    wrong = plain_tables(2)
    save(wrong | {"shots": wrong["shots"].assign(x=200)}, tmp_path / "files" / "second")
    [added] = football_dag.add(tmp_path / "lake", tmp_path / "files")
    assert list(added.new) == ["1"]
    assert "second/shots.csv, row 2" in caplog.text


def test_scores_without_appearances_cannot_start_a_season(tmp_path):
    with pytest.raises(UserError, match=r"has no appearances\.csv beside it"):
        football_dag.add(
            tmp_path / "lake", save({"matches": TABLES["matches"]}, tmp_path / "files")
        )


def test_assists_and_shots_on_target_reach_the_shots(tmp_path):
    shots = TABLES["shots"].assign(assist_player_id=None, on_target="No")
    shots.loc[shots.player_id == 109, ["assist_player_id", "on_target"]] = [102, "TRUE"]
    lake = football_dag.Lake(tmp_path / "lake")
    football_dag.add(lake, save(fresh() | {"shots": shots}, tmp_path / "files"))
    football_dag.build(lake, select=["stg_shots"])
    found = lake.sql(
        "select distinct player_id, assist_player_id from stg_shots where is_on_target"
    )
    assert found.to_numpy().tolist() == [["109", "102"]]
