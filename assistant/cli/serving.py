"""`serve` and `tokens`: the organization's server, and who may use it."""

import click

from assistant.cli import options
from assistant.cli.console import print_json, tell
from assistant.model.access import Token, TokenRole


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(0, 65535), default=8417, show_default=True)
@options.engine_option
def serve(host: str, port: int, engine: str | None) -> None:
    """Run the organization's server on this library."""
    from assistant.server.config import Config
    from assistant.server.running import listen, make_server

    with listen(host, port) as listening:
        server = make_server(Config(engine))
        tell(f"Serving on http://{host}:{listening.getsockname()[1]}")
        server.run([listening])


@click.group()
def tokens() -> None:
    """Say who may use the server."""


@tokens.command()
@click.argument("name")
@click.option("--role", type=click.Choice(list(map(str, TokenRole))), default="contribute")
@options.json_option
def add(name: str, role: str, as_json: bool) -> None:
    """Make a token. It is shown this once."""
    from assistant.workflow.serving.tokens import add_token

    _, secret = add_token(Token(name, TokenRole(role)))
    if as_json:
        print_json([{"token": secret}])
    else:
        click.echo(secret)
