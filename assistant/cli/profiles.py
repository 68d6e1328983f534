"""`profiles`: a client's or section's memories, termbases, engine and typography."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, tell


@click.group()
def profiles() -> None:
    """List, save and delete profiles."""


@profiles.command("list")
@options.json_option
def list_profiles(as_json: bool) -> None:
    """List the profiles."""
    from assistant.workflow import preferences

    records = [
        {
            "name": name,
            "memories": None if p.sharing.memories is None else list(p.sharing.memories),
            "write_memory": p.sharing.write_memory,
            "termbases": None if p.sharing.termbases is None else list(p.sharing.termbases),
            "confidential": p.sharing.confidential,
            "engine": p.engine,
        }
        for name, p in preferences.profiles().items()
    ]
    if as_json:
        print_json(records)
    else:
        columns = ["name", "memories", "write_memory", "termbases", "confidential", "engine"]
        print_table(records, columns)


@profiles.command()
@click.argument("name")
@click.argument("project", type=options.PATH)
def save(name: str, project: Path) -> None:
    """Save a project's memories, termbases, engine and typography under a name."""
    from assistant.workflow import opening, preferences
    from assistant.workflow.profiles import of_job

    job = opening.borrow(project, None, None)
    preferences.save_profile(name, of_job(job, job.sharing))
    tell(f"Saved the profile {name}.")


@profiles.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a profile. Projects that used it keep their settings."""
    from assistant.workflow import preferences

    preferences.profile(name)
    preferences.save_profile(name, None)
