"""What is the same in every report: the pages' shells, their scripts and styles, and Vega."""

import base64
import gzip
import json
import re
import zlib
from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from football_dag.lake import storage
from football_dag.reports.figures import specifications

_STATIC = Path(__file__).with_name("static")
_LIBRARY_NOTICE = (
    "/* Vega, Vega-Lite and Vega-Embed. Copyright University of Washington Interactive Data Lab,\n"
    "   under the BSD 3-Clause licence: https://github.com/vega/vega/blob/main/LICENSE */\n"
)


def library_path() -> str:
    return f"assets/vega-{version('vl-convert-python')}.js"


def library() -> str:
    """Bundling takes a second and gives the same for one version, so it is kept for the machine."""
    kept = storage.user_cache() / f"{Path(library_path()).name}.gz"
    with suppress(OSError, EOFError, zlib.error):
        return gzip.decompress(kept.read_bytes()).decode()
    import vl_convert

    bundle = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
    # In a function, so that the bundle's short names stay out of our scripts' scope.
    text = f"{_LIBRARY_NOTICE}(() => {{\n{bundle}\n}})();\n"
    with suppress(OSError), storage.written_aside(kept) as draft:
        draft.write_bytes(gzip.compress(text.encode(), 1))
    return text


def frame() -> dict[str, str]:
    """By path, all but the library."""
    shell = Template(_STATIC.with_name("page.html").read_text("utf-8"))
    files = {
        f"{page.stem}.html": shell.substitute(scripts=_script_tags(page), library=library_path())
        for page in sorted(_STATIC.glob("pages/*.js"))
    }
    for file in sorted(_STATIC.rglob("[!.]*.*")):
        files[f"assets/{file.relative_to(_STATIC).as_posix()}"] = file.read_text("utf-8")
    return files | {"assets/specifications.js": constants(SPECIFICATIONS=specifications())}


def constants(**values: Any) -> str:
    return "".join(f"const {name} = {compact(value)};\n" for name, value in values.items())


def compact(value: Any) -> str:
    """JSON that is safe inside a script element too."""
    return json.dumps(value, separators=(",", ":")).replace("<", r"\u003c")


def as_one_file(page: str, files: Mapping[str, str]) -> str:
    """A page with all that it loads inside it."""
    icon = base64.b64encode(files["assets/icon.svg"].encode()).decode()

    def inside(found: re.Match[str]) -> str:
        if found["script"]:
            script = re.sub("<(?=/script|!--)", r"\\x3c", files[found["script"]], flags=re.I)
            return f"<script>\n{script}</script>"
        return f"<style{found['medium']}>\n{files[found['style']]}</style>"

    loaded = (
        '<script src="(?P<script>[^"]+)"></script>'
        '|<link rel="stylesheet" href="(?P<style>[^"]+)"(?P<medium>[^>]*)>'
    )
    shell = files[page].replace("assets/icon.svg", f"data:image/svg+xml;base64,{icon}")
    return re.sub(loaded, inside, shell)


def _script_tags(page: Path) -> str:
    """For a page's own script, after the parts in the folder of its name."""
    scripts = [*sorted(page.with_suffix("").glob("*.js")), page]
    paths = (script.relative_to(_STATIC).as_posix() for script in scripts)
    return "\n".join(f'<script src="assets/{path}"></script>' for path in paths)
