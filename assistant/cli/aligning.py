"""`align`: the sentences of two language versions."""

from pathlib import Path

import click

from assistant.cli import options
from assistant.cli.console import print_json, print_table, progress_bar, tell
from assistant.cli.holdings import language_options


@click.command()
@click.argument("source_file", metavar="SOURCE", type=options.PATH)
@click.argument("target_file", metavar="TARGET", type=options.PATH)
@language_options
@click.option("--lines", is_flag=True, help="A text file holds one sentence a line.")
@click.option("-o", "--output", type=options.PATH, help="Write the sure pairs: .tmx, or a table.")
@click.option("--doubtful", is_flag=True, help="Write the doubtful pairs too.")
@click.option(
    "--encoder/--no-encoder",
    default=None,
    help="Use the sentence encoder, downloading it if need be. By default, if it is installed.",
)
@options.json_option
def align(
    source_file: Path,
    target_file: Path,
    source: str | None,
    target: str | None,
    lines: bool,
    output: Path | None,
    doubtful: bool,
    encoder: bool | None,
    as_json: bool,
) -> None:
    """Align the sentences of a document and its translation."""
    from assistant.workflow import aligning
    from assistant.workflow.downloads import sentence_encoder

    options.refuse_overwriting(output, source_file, target_file)
    texts = aligning.Bitext((source_file, target_file), (source, target), lines)
    if output:
        texts.check_writable(output)
    if encoder and not sentence_encoder().is_installed:
        options.install(sentence_encoder(), None)
    with progress_bar("Aligning") as progress:
        aligner = aligning.SentenceAligner(texts.languages, uses_encoder=encoder is not False)
        beads = aligner.align(*texts.sentences, progress)
    if output:
        pairs = [bead for bead in beads if bead.source and bead.target]
        chosen = [bead for bead in pairs if doubtful or not bead.is_doubtful]
        texts.write(output, chosen)
        tell(f"Pairs written to {output}: {len(chosen):,}.")
        if left_out := len(pairs) - len(chosen):
            tell(f"Doubtful pairs left out: {left_out:,}. Add --doubtful to write them too.")
    records = [
        {
            "source": list(bead.source),
            "target": list(bead.target),
            "confidence": round(bead.confidence, 3),
            "doubtful": bead.is_doubtful,
            **dict(zip(("source_text", "target_text"), texts.of(bead), strict=True)),
        }
        for bead in beads
    ]
    if as_json:
        print_json(records)
    elif not output:
        rows = (
            {
                "source": each["source_text"],
                "target": each["target_text"],
                "confidence": f"{each['confidence']:.2f}{' doubtful' if each['doubtful'] else ''}",
            }
            for each in records
        )
        print_table(rows, ["source", "target", "confidence"])
