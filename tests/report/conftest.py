import pytest

from tests.report.browsing import Reader, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def reader_of(browser):
    readers = []

    def reader(lake, view="desktop"):
        readers.append(Reader(browser, lake.root / "report", view))
        return readers[-1]

    yield reader
    for each in readers:
        each.page.close()
