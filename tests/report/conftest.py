from pathlib import Path

import pytest

from tests.report.browsing import FirefoxReader, Reader, chromium, firefox


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def reader_of(browser):
    readers = []

    def reader(lake, view="desktop"):
        site = lake if isinstance(lake, Path) else lake.root / "report"
        readers.append(Reader(browser, site, view))
        return readers[-1]

    yield reader
    for each in readers:
        each.page.close()


@pytest.fixture(scope="module")
def firefox_driver():
    with firefox() as launched:
        yield launched


@pytest.fixture(params=["chromium", "firefox"])
def either_reader_of(request):
    if request.param == "chromium":
        return request.getfixturevalue("reader_of")
    return lambda lake: FirefoxReader(
        request.getfixturevalue("firefox_driver"), lake.root / "report"
    )
