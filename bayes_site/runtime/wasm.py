"""Just enough of WebAssembly's binary format for the edits to Pyodide."""

from collections.abc import Iterable, Iterator, Mapping

HEADER_SIZE = 8
IMPORTS, EXPORTS, CODE, DATA, DATA_COUNT = 2, 7, 10, 11, 12
I32_CONST, END = b"\x41", b"\x0b"


def sections(wasm: bytes) -> dict[int, bytes]:
    """By id, in order. Pyodide has one custom section, so no id comes twice."""
    found, at = {}, HEADER_SIZE
    while at < len(wasm):
        kind = wasm[at]
        found[kind], at = _read_sized(wasm, at + 1)
    return found


def with_sections(wasm: bytes, changed: Mapping[int, bytes]) -> bytes:
    parts = (bytes([kind]) + sized(body) for kind, body in {**sections(wasm), **changed}.items())
    return wasm[:HEADER_SIZE] + b"".join(parts)


def imports(section: bytes) -> Iterator[tuple[str, bool]]:
    """Each import's name, and whether it is a function. Pyodide's others are all globals."""
    count, at = read_number(section, 0)
    for _ in range(count):
        name, at = _read_sized(section, _read_sized(section, at)[1])
        is_function = section[at] == 0
        at = read_number(section, at + 1)[1] if is_function else at + 3
        yield name.decode(), is_function


def exports(section: bytes) -> Iterator[tuple[str, bytes]]:
    """Each export's name and its whole entry: the name, a byte for its kind, and an index."""
    count, at = read_number(section, 0)
    for _ in range(count):
        name, after = _read_sized(section, at)
        end = read_number(section, after + 1)[1]
        yield name.decode(), section[at:end]
        at = end


def bodies(section: bytes) -> Iterator[bytes]:
    count, at = read_number(section, 0)
    for _ in range(count):
        body, at = _read_sized(section, at)
        yield body


def after_locals(body: bytes) -> int:
    """Where a function's first instruction is."""
    count, at = read_number(body, 0)
    for _ in range(count):
        at = read_number(body, at)[1] + 1
    return at


def memory(section: bytes) -> bytearray:
    """What the data segments put in memory, from address 0."""
    image = bytearray()
    count, at = read_number(section, 0)
    for _ in range(count):
        address, at = read_number(section, at + 2)
        data, at = _read_sized(section, at + 1)
        image += bytes(address - len(image)) + data
    return image


def segment(address: int, data: bytes) -> bytes:
    return b"\0" + constant(address) + END + sized(data)


def constant(value: int) -> bytes:
    """The instruction that pushes a number that is not negative. Its last byte must not look signed."""
    digits = number(value)
    return I32_CONST + (digits[:-1] + bytes([digits[-1] | 0x80, 0]) if digits[-1] & 0x40 else digits)


def vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return number(len(listed)) + b"".join(listed)


def sized(data: bytes) -> bytes:
    return number(len(data)) + data


def number(value: int) -> bytes:
    """In LEB128."""
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + number(value >> 7)


def read_number(data: bytes, at: int) -> tuple[int, int]:
    """The number at a place, and the place after it."""
    if data[at] < 0x80:
        return data[at], at + 1
    rest, end = read_number(data, at + 1)
    return data[at] & 0x7F | rest << 7, end


def _read_sized(data: bytes, at: int) -> tuple[bytes, int]:
    size, start = read_number(data, at)
    return data[start : start + size], start + size
