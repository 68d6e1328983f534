"""Draws foreword.ico and foreword.icns from the window's icon. Run it when that changes."""

import struct

from product import HERE, ICON
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

WINDOWS_SIZES = (16, 20, 24, 32, 48, 64, 256)
MACOS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(buffer := QBuffer(), "PNG")
    return bytes(buffer.data())


def ico() -> bytes:
    header, images = struct.pack("<3H", 0, 1, len(WINDOWS_SIZES)), b""
    for size in WINDOWS_SIZES:
        image, offset = png(size), 6 + 16 * len(WINDOWS_SIZES) + len(images)
        header += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        images += image
    return header + images


def icns() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in MACOS_SIZES.items()))


if __name__ == "__main__":
    application = QGuiApplication(["", "-platform", "offscreen"])
    (HERE / "foreword.ico").write_bytes(ico())
    (HERE / "foreword.icns").write_bytes(icns())
