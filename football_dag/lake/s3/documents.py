"""Reading many small objects, such as manifests and receipts."""

from collections.abc import Sequence

from football_dag.lake.s3.objects import ObjectPath, store

# The sensors read the same folders at every tick, and little changes in between.
_remembered: dict[str, tuple[object, bytes]] = {}


def read_all(addresses: Sequence[str]) -> dict[str, bytes]:
    """Those of the objects that exist, fetched side by side."""
    contents = store().cat_ranges(list(addresses), None, None, batch_size=32, on_error="return")
    for content in contents:
        if isinstance(content, Exception) and not isinstance(content, FileNotFoundError):
            raise content
    return {at: it for at, it in zip(addresses, contents, strict=True) if isinstance(it, bytes)}


def read_folder(folder: ObjectPath) -> dict[str, bytes]:
    """Every object under a folder. Only what this process has not yet seen is fetched."""
    versions = folder.listing()
    unseen = [at for at in versions if at not in _remembered or _remembered[at][0] != versions[at]]
    for address in unseen:
        _remembered.pop(address, None)
    for address, content in read_all(unseen).items():
        _remembered[address] = (versions[address], content)
    return {at: found[1] for at in versions if (found := _remembered.get(at))}
