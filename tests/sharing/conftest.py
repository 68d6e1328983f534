from offices import *  # noqa: F403
from workflow.jobs import *  # noqa: F403
