from workflow.jobs import *  # noqa: F403
