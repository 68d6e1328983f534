"""Data that ships with Foreword: language data, the model catalogue, icons and the sample."""

from pathlib import Path

ROOT = Path(__file__).parent
SAMPLE = ROOT / "sample" / "trade-report.docx"
SAMPLE_LIBRARY = SAMPLE.with_suffix(".json")  # its own memory, terms and reference passages
