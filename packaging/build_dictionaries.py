"""Packs the bundled spelling dictionaries from Debian's packages, unchanged, with their licences.

apt-get download hunspell-en-us hunspell-en-gb hunspell-fr-comprehensive
for package in *.deb; do dpkg -x "$package" unpacked; done
python packaging/build_dictionaries.py unpacked
"""

import gzip
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from assistant_resources import ROOT

LICENCES = Path("/usr/share/common-licenses")
# By language: the name of its files, of its package's notice, and of licences that this refers to.
BUNDLED = {
    "en-US": ("en_US", "hunspell-en-us/copyright", ()),
    "en-GB": ("en_GB", "hunspell-en-gb/README_en_GB.txt.gz", ("LGPL-2.1",)),
    "fr": ("fr", "hunspell-fr-comprehensive/copyright", ("MPL-2.0",)),
}


def main(unpacked: Path) -> None:
    share, folder = unpacked / "usr" / "share", ROOT / "dictionaries"
    folder.mkdir(exist_ok=True)
    for language, (name, notice, licences) in BUNDLED.items():
        with ZipFile(folder / f"{language}.zip", "w", ZIP_DEFLATED, compresslevel=9) as packed:
            for ending in (".aff", ".dic"):
                packed.write(share / "hunspell" / f"{name}{ending}", name + ending)
            credit = (share / "doc" / notice).read_bytes()
            packed.writestr("NOTICE", gzip.decompress(credit) if notice.endswith(".gz") else credit)
            for licence in licences:
                packed.write(LICENCES / licence, licence)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
