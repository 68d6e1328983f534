from cli.conftest import foreword  # noqa: F401
from workflow.jobs import *  # noqa: F403
