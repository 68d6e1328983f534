"""Packs wixl's cabinet more tightly. The format is Microsoft's [MS-CAB], with [MS-MCI] blocks.

wixl compresses each 32 KB block alone, though a block may refer to the one before, as in the
cabinets of Windows' own tools.
"""

import struct
import zlib
from functools import reduce
from operator import xor

_SIZE = slice(8, 12)
_LAYOUT = struct.Struct("<26xH2xH4xIHH")  # folders, flags; its blocks' place, number and method
_BLOCK = struct.Struct("<IHH")  # checksum, packed size, size
_MSZIP, _SIGNATURE = 1, b"CK"


def tightened(cabinet: bytes) -> bytes:
    folders, flags, place, blocks, method = _LAYOUT.unpack_from(cabinet)
    if (folders, flags, method) != (1, 0, _MSZIP):
        return cabinet
    result, before = bytearray(cabinet[:place]), b""
    for _ in range(blocks):
        _, length, size = _BLOCK.unpack_from(cabinet, place)
        place += _BLOCK.size + length
        old = cabinet[place - length : place]
        data = zlib.decompressobj(-15, before).decompress(old.removeprefix(_SIGNATURE))
        packer = zlib.compressobj(wbits=-15, zdict=before)
        new = min(old, _SIGNATURE + packer.compress(data) + packer.flush(), key=len)
        result += _BLOCK.pack(_checksum(new) ^ len(new) ^ size << 16, len(new), size) + new
        before = data
    result[_SIZE] = struct.pack("<I", len(result))
    return bytes(result)


def _checksum(data: bytes) -> int:
    whole = len(data) // 4
    rest = int.from_bytes(data[whole * 4 :], "big")
    return reduce(xor, struct.unpack_from(f"<{whole}I", data), rest)
