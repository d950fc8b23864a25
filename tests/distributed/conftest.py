import uuid

import pytest

from tests.distributed import servers


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    s3fs = pytest.importorskip("s3fs")
    from football_dag.lake.s3 import objects

    with (
        servers.object_store(tmp_path_factory.mktemp("s3")) as started,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"):
            patch.delenv(name, raising=False)
        for name, value in started.environment.items():
            patch.setenv(name, value)
        s3fs.S3FileSystem(skip_instance_cache=True).mkdir("lakes")
        yield started
    # A client keeps the address that it started with.
    objects.Store.clear_instance_cache()
    s3fs.S3FileSystem.clear_instance_cache()


@pytest.fixture
def address(store):
    """Of a lake that does not exist yet."""
    return f"s3://lakes/{uuid.uuid4().hex}"
