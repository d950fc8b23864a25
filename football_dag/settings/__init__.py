"""The lake's `settings.toml`, shared by the commands, the UI and the schedules."""

import json
import tomllib
from pathlib import Path

from pydantic import ValidationError

from football_dag.errors import UserError
from football_dag.settings.chemistry import ChemistrySettings
from football_dag.settings.fetch import FetchSettings
from football_dag.settings.forecast import ForecastSettings
from football_dag.settings.got import GotSettings
from football_dag.settings.leviathan import LeviathanSettings
from football_dag.settings.operations import OperationsSettings
from football_dag.settings.passing import PassingSettings
from football_dag.settings.scouting import ScoutingSettings
from football_dag.settings.section import Section
from football_dag.settings.xg import XgSettings
from football_dag.settings.xpar import XparSettings
from football_dag.settings.xt import XtSettings


class Settings(Section):
    operations: OperationsSettings = OperationsSettings()
    fetch: FetchSettings = FetchSettings()
    xt: XtSettings = XtSettings()
    chemistry: ChemistrySettings = ChemistrySettings()
    xg: XgSettings = XgSettings()
    leviathan: LeviathanSettings = LeviathanSettings()
    xpar: XparSettings = XparSettings()
    got: GotSettings = GotSettings()
    passing: PassingSettings = PassingSettings()
    forecast: ForecastSettings = ForecastSettings()
    scouting: ScoutingSettings = ScoutingSettings()


def read_settings(file: Path) -> Settings:
    try:
        values = tomllib.loads(file.read_bytes().decode("utf-8-sig"))
        return Settings.model_validate(values, context={"lake": file.parent})
    except FileNotFoundError:
        return Settings()
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise UserError(f"{file}: {'; '.join(faults)}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{file} is not valid TOML in UTF-8: {error}") from error


def commented_defaults() -> str:
    """Every setting with its meaning, commented out so that later defaults still apply."""
    lines = ["# Settings of this lake. Remove the # before a value to change it."]
    for name, section in Settings():
        lines += ["", f"[{name}]"]
        for key, value in section.model_dump(mode="json").items():
            lines.append(f"# {type(section).model_fields[key].description}")
            lines.append(f"# {key} = {'(not set)' if value is None else json.dumps(value)}")
    return "\n".join(lines) + "\n"
