import io
import json
import threading
import time
import zipfile
from collections import Counter, defaultdict
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

import football_dag
from football_dag.cli.app import app
from football_dag.errors import UserError
from football_dag.pipeline import fetching
from football_dag.pipeline.refreshing import refresh
from football_dag.sources.download import DownloadFailed
from football_dag.sources.wyscout.download import FILE_NUMBERS
from tests.providers import write_statsbomb, write_wyscout
from tests.providers.test_results import FIXTURES, RESULTS

EVENTS = "events/2.json"


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`, after playing a file's queue of `server.faults`."""

    def do_GET(self):
        server, place = self.server, self.path.lstrip("/")
        server.requests[place] += 1
        fault = server.faults[place].pop(0) if server.faults[place] else None
        body = server.files.get(place.removeprefix("moved/"))
        if body is None or isinstance(fault, int):
            self.answer(fault or 404, b"", {})
        elif isinstance(fault, tuple):
            self.answer(fault[0], b"", {"Retry-After": fault[1]})
        elif fault == "redirect":
            self.answer(302, b"", {"Location": f"/moved/{place}"})
        elif fault == "web page":
            self.answer(200, b"<html>Sign in</html>", {})
        elif fault == "truncate silently":
            self.answer(200, body[:50], {})
        else:
            self.answer(200, body[:50] if fault else body, {"Content-Length": str(len(body))})
            if fault == "stall":
                server.closing.wait(5)

    def answer(self, status, body, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.faults, self.requests = {}, defaultdict(list), Counter()
        self.closing = threading.Event()

    def publish(self, documents):
        self.files |= {place: json.dumps(each).encode() for place, each in documents.items()}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Server() as running:
        running.publish(write_statsbomb.open_data([1, 2]))
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()


@pytest.fixture
def lake(tmp_path, server):
    (tmp_path / "settings.toml").write_text(
        f'[fetch]\nstatsbomb_url = "{server.url}"\nwyscout_url = "{server.url}"\n'
        f'football_data_url = "{server.url}"\n'
        "attempts = 3\ntimeout_seconds = 1.5\nfirst_wait_seconds = 0.01\nconnections = 2\n"
    )
    return football_dag.Lake(tmp_path)


def stored_events(lake):
    files = lake.raw.files(lake.league_seasons()[0])
    return {file.name: file.location.read_bytes() for file in files if file.role == "events"}


def downloaded(lake):
    files = (file for file in (lake.root / "downloads").rglob("*") if file.is_file())
    return {"/".join(file.parts[-2:]) for file in files}


def run(lake, *arguments):
    return CliRunner().invoke(app, ["fetch", *arguments, "--lake", str(lake.root)])


def test_listing_shows_the_terms_and_changes_nothing(lake):
    result = run(lake, "statsbomb")
    assert result.stdout.split()[-4:] == ["utopia-league", "2023-24", "men", "club"]
    assert "Credit StatsBomb" in result.stderr
    assert [file.name for file in lake.root.iterdir()] == ["settings.toml"]


@pytest.mark.parametrize(
    "fault", ["redirect", "stall", "truncate", "truncate silently", "web page", 202, 503]
)
def test_a_passing_fault_is_overcome(lake, server, fault):
    server.faults[EVENTS] = [fault]
    fetching.fetch(lake, "statsbomb", "utopia")
    assert not server.faults[EVENTS]
    assert stored_events(lake)["2.json"] == server.files[EVENTS]


@pytest.mark.parametrize("is_date", [False, True])
def test_a_request_to_slow_down_is_obeyed(lake, server, is_date):
    until = int(time.time()) + 2 if is_date else time.time() + 1
    server.faults["competitions.json"] = [(429, formatdate(until, usegmt=True) if is_date else "1")]
    fetching.available(lake, "statsbomb")
    assert time.time() >= until
    assert server.requests["competitions.json"] == 2


def test_a_long_block_stops_at_once_and_says_what_to_do(lake, server):
    server.faults[EVENTS] = [(429, formatdate(time.time() + 1790, usegmt=True))]
    with pytest.raises(DownloadFailed, match=r"pause of 30 minutes.*by hand.*football-dag add"):
        fetching.fetch(lake, "statsbomb", "utopia")
    assert server.requests[EVENTS] == 1


@pytest.mark.parametrize("status", [202, 403])
def test_a_server_that_turns_programs_away_is_explained(lake, server, status):
    publish_wyscout(server)
    server.faults[str(FILE_NUMBERS["events.zip"])] = [status] * 3
    with pytest.raises(DownloadFailed, match=rf"{status}.*turns programs away.*by hand.*figshare"):
        fetching.fetch(lake, "wyscout", "england")


def test_a_wrong_address_is_explained(lake):
    with pytest.raises(DownloadFailed, match=r"download mirror/competitions\.json: that is not a"):
        fetching.available(lake, "statsbomb", base_url="mirror")


def test_results_are_fetched_with_their_own_fixtures_and_refreshed(lake, server):
    season = "mmz4281/2324/E0.csv"
    server.files[season] = RESULTS.encode()
    server.files["fixtures.csv"] = (FIXTURES + "D1,12/08/2023,15:00,A,B,,2,3,4\n").encode()
    server.faults[season] = ["web page"]
    assert run(lake, "football-data", "--league", "E0", "--season", "2023-24").exit_code == 0
    played = "select count(*), count(home_goals) from fixtures"
    football_dag.build(lake, select=["fixtures"])
    assert lake.sql(played).to_numpy().tolist() == [[3, 2]]

    server.files[season] += b"E0,12/08/2023,15:00,South,East,1,1\n"
    refresh(lake)
    football_dag.build(lake, select=["fixtures"])
    assert lake.sql(played).to_numpy().tolist() == [[3, 3]]


def test_another_division_in_place_of_a_missing_one_is_not_added(lake, server):
    server.files["mmz4281/2324/EC.csv"] = RESULTS.encode()
    with pytest.raises(DownloadFailed, match="no results of football-data/england-national"):
        fetching.fetch(lake, "results", "EC", "2023-24")


def test_half_a_file_is_never_kept_and_the_next_fetch_finishes(lake, server):
    server.faults[EVENTS] = ["truncate"] * 3
    with pytest.raises(DownloadFailed, match=r"events/2\.json in 3 tries"):
        fetching.fetch(lake, "statsbomb", "utopia")
    assert list(stored_events(lake)) == ["1.json"]
    assert not any(name == EVENTS or "part" in name for name in downloaded(lake))

    server.requests.clear()
    fetching.fetch(lake, "statsbomb", "utopia")
    assert set(server.requests) == {"competitions.json", "matches/5/6.json", EVENTS}
    assert list(stored_events(lake)) == ["1.json", "2.json"]


def test_a_match_that_is_not_on_the_server_is_named_and_not_retried(lake, server):
    del server.files[EVENTS]
    result = run(lake, "statsbomb", "--league", "utopia")
    assert result.exit_code == 0
    assert "events/2.json: the server answered 404" in result.stderr
    assert server.requests[EVENTS] == 1


def test_a_season_that_is_not_on_the_server_does_not_stop_the_others(lake, server):
    [entry] = json.loads(server.files["competitions.json"])
    server.publish({"competitions.json": [entry | {"season_id": 1, "season_name": "1999"}, entry]})
    fetched = fetching.fetch(lake, "statsbomb", "utopia")
    assert [each.league_season.season for each in fetched.added] == ["2023-24"]
    assert "matches/5/1.json" in fetched.not_on_server[0]
    with pytest.raises(DownloadFailed, match="404"):
        fetching.fetch(lake, "statsbomb", "utopia", "1999")


def test_only_new_and_revised_matches_are_fetched_again(lake, server):
    fetching.fetch(lake, "statsbomb", "uto", "2023/2024")
    [origin] = lake.origins.followed()
    assert origin.options == {"league": "utopia-league", "season": "2023-24"}

    documents = write_statsbomb.open_data([1, 2, 3])
    documents["matches/5/6.json"][1]["last_updated"] = "2024-02-01T09:00"
    documents[EVENTS][-1]["id"] = "revised"
    server.publish(documents)
    server.requests.clear()
    assert refresh(lake)[1] == []
    asked = {place for place in server.requests if place.startswith(("events", "lineups"))}
    assert asked == {EVENTS, "lineups/2.json", "events/3.json", "lineups/3.json"}
    assert b"revised" in stored_events(lake)["2.json"]
    assert fetching.fetch(lake, "statsbomb", "utopia").added[0].new_files == 0


def test_a_failing_server_is_given_up_on_early(lake, server):
    server.publish(write_statsbomb.open_data(range(40)))
    server.faults.update({place: [500] * 3 for place in server.files if place[0] in "el"})
    with pytest.raises(DownloadFailed, match="Stopped after 5"):
        fetching.fetch(lake, "statsbomb", "utopia")
    assert len(server.requests) < 20


def test_a_match_id_cannot_name_a_path(lake, server):
    server.publish({"matches/5/6.json": [{"match_id": "../../outside"}]})
    with pytest.raises(UserError, match=r"list of matches .* cannot be read"):
        fetching.fetch(lake, "statsbomb", "utopia")


@pytest.mark.parametrize(
    ("source", "league", "message"),
    [("opta", "any", "one of statsbomb, wyscout"), ("statsbomb", "mars", "No league matches")],
)
def test_a_wrong_name_lists_the_choices(lake, source, league, message):
    with pytest.raises(UserError, match=message):
        fetching.fetch(lake, source, league)


def publish_wyscout(server):
    documents = write_wyscout.release("England", 364) | write_wyscout.release("Italy", 524)
    documents |= {"competitions.json": [], "coaches.json": []}
    for name, number in FILE_NUMBERS.items():
        content = io.BytesIO()
        if name.endswith(".zip"):
            with zipfile.ZipFile(content, "w") as archive:
                for member in (each for each in documents if each.startswith(name[:-4])):
                    text = json.dumps(documents[member]).replace("2024-01-13", "2018-01-13")
                    archive.writestr(member, text)
        server.files[str(number)] = content.getvalue() or json.dumps(documents[name]).encode()
        server.faults[str(number)] = ["truncate silently", "redirect"]


def test_wyscout_is_downloaded_once_for_all_its_leagues(lake, server):
    publish_wyscout(server)
    assert fetching.fetch(lake, "wyscout", "england").files_downloaded == 6
    assert [each.key for each in lake.league_seasons()] == [
        "wyscout/england-premier-league/2017-18"
    ]
    assert fetching.fetch(lake, "wyscout", "serie-a").files_downloaded == 0
    assert set(lake.league_seasons()) < set(fetching.available(lake, "wyscout"))


def test_one_command_downloads_and_builds(lake, server):
    result = run(lake, "statsbomb", "--league", "utopia", "--build", "--base-url", server.url)
    assert result.exit_code == 0, result.output
    assert lake.table("matches").match_id.tolist() == ["1", "2"]
    assert server.url not in (lake.root / "origins.json").read_text()
