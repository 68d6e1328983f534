"""Which sections the settings have."""

from functools import partial

from assistant_ui.commands import Commands
from assistant_ui.live_job import LiveJob
from assistant_ui.menus import Menus
from assistant_ui.review.findings.profile import CheckSettings, ProjectChecks
from assistant_ui.settings.dialog import Section
from assistant_ui.settings.engine import EngineSettings
from assistant_ui.settings.general import GeneralSettings
from assistant_ui.settings.keys import KeySettings
from assistant_ui.settings.resources import ResourceSettings
from assistant_ui.settings.segmentation import SegmentationSettings
from assistant_ui.writing.dictionaries import Dictionaries


def sections(commands: Commands, menus: Menus, live: LiveJob | None) -> list[Section]:
    tr = menus.tr
    mine = partial(Section, group=tr("All projects"))
    source = live.job.languages.source if live else "en"
    everywhere = [
        mine("general", tr("General"), GeneralSettings),
        mine("keys", tr("Keys"), lambda: KeySettings(commands, menus.listed())),
        mine("spelling", tr("Spelling"), Dictionaries),
        mine("usual checks", tr("Checks"), lambda: CheckSettings(live)),
        mine("segmentation", tr("Segmentation"), lambda: SegmentationSettings(source)),
    ]
    if not live:
        return everywhere
    its = partial(Section, group=tr("This project"))
    return [
        its("engine", tr("Engine and typography"), lambda: EngineSettings(live)),
        its("resources", tr("Memories and termbases"), lambda: ResourceSettings(live)),
        its("checks", tr("Checks"), lambda: ProjectChecks(live)),
        *everywhere,
    ]
