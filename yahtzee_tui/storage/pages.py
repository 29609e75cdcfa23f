"""The rows in a database file, read without SQLite: one bad byte can make it refuse them all.

The layout is that of https://www.sqlite.org/fileformat.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

PAGE_SIZE = 4096

Value = str | int | None
Pages = dict[int, bytes]

_MAGIC = b"SQLite format 3\0"
_TABLE_LEAF = b"\x0d"
_LOG_HEADER, _FRAME_HEADER = 32, 24
_NUMBER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # by serial type; later ones have a length
_CONSTANTS: dict[int, Value] = {0: None, 8: 0, 9: 1}


def readable_rows(path: Path) -> Iterator[tuple[int, list[Value]]]:
    """The id and values of each row, of whichever table. A bad page costs only the rows on it."""
    content = path.read_bytes()
    reserved = content[20:21] if content.startswith(_MAGIC) else b""
    usable = PAGE_SIZE - int.from_bytes(reserved)
    starts = range(0, len(content), PAGE_SIZE)
    pages = {number: content[at : at + PAGE_SIZE] for number, at in enumerate(starts, start=1)}
    with suppress(FileNotFoundError):
        pages |= _logged_pages(Path(f"{path}-wal").read_bytes())
    for page in pages.values():
        if page.startswith(_TABLE_LEAF):
            cells = min(int.from_bytes(page[3:5]), PAGE_SIZE // 2)
            for pointer in range(8, 8 + 2 * cells, 2):
                with suppress(LookupError, ValueError):
                    yield _row(page[int.from_bytes(page[pointer : pointer + 2]) :], pages, usable)


def _logged_pages(log: bytes) -> Pages:
    """The pages that were committed to the write-ahead log, and may not be in the file yet."""
    committed: Pages = {}
    pending: Pages = {}
    frame_size = _FRAME_HEADER + PAGE_SIZE
    for at in range(_LOG_HEADER, len(log) - frame_size + 1, frame_size):
        number, ends_commit, salt = struct.unpack_from(">II8s", log, at)
        if salt != log[16:24]:  # left over from before the log started anew
            break
        pending[number] = log[at + _FRAME_HEADER : at + frame_size]
        if ends_commit:
            committed |= pending
            pending = {}
    return committed


def _row(cell: bytes, pages: Pages, usable: int) -> tuple[int, list[Value]]:
    size, at = _varint(cell, 0)
    row_id, at = _varint(cell, at)
    local = _bytes_in_the_cell(size, usable)
    payload = bytearray(cell[at : at + local])
    link, visited = cell[at + local : at + local + 4], set()
    while len(payload) < size:
        if link in visited:
            raise ValueError("the overflow pages run in a circle")
        visited.add(link)
        overflow = pages[int.from_bytes(link)]
        link = overflow[:4]
        payload += overflow[4:usable]
    return row_id, _values(bytes(payload[:size]))


def _bytes_in_the_cell(size: int, usable: int) -> int:
    most, least = usable - 35, (usable - 12) * 32 // 255 - 23
    if size <= most:
        return size
    left_over = least + (size - least) % (usable - 4)
    return left_over if left_over <= most else least


def _values(payload: bytes) -> list[Value]:
    """Our tables hold text, whole numbers and NULL; anything else is read as one of those."""
    header_size, at = _varint(payload, 0)
    values: list[Value] = []
    start = header_size
    while at < header_size:
        kind, at = _varint(payload, at)
        is_text = kind >= len(_NUMBER_SIZES)
        end = start + ((kind - len(_NUMBER_SIZES)) // 2 if is_text else _NUMBER_SIZES[kind])
        content, start = payload[start:end], end
        if is_text:
            values.append(content.decode(errors="replace"))
        else:
            values.append(_CONSTANTS.get(kind, int.from_bytes(content, signed=True)))
    return values


def _varint(content: bytes, at: int) -> tuple[int, int]:
    """The number that starts at `at`, and where it ends. None of ours needs a ninth byte."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | content[end] & 0x7F
        if content[end] < 0x80:
            return number, end + 1
    raise ValueError("too long a number")
