"""Putting together and taking apart the bytes of a WebAssembly module."""

HEADER = b"\0asm\1\0\0\0"
(CUSTOM, TYPE, IMPORT, FUNCTION, TABLE, MEMORY, GLOBAL, EXPORT, START, ELEMENT,
 CODE, DATA, DATA_COUNT, TAG) = range(14)


def leb(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7f | 0x80]) + leb(number >> 7)


def sized(contents: bytes) -> bytes:
    return leb(len(contents)) + contents


def vector(items: list[bytes]) -> bytes:
    return leb(len(items)) + b"".join(items)


def join_module(sections: list[tuple[int, bytes]]) -> bytes:
    return HEADER + b"".join(bytes([kind]) + sized(contents)
                             for kind, contents in sections)


def take_leb(data: bytes) -> tuple[int, bytes]:
    """The number at the start, and the rest."""
    if data[0] < 0x80:
        return data[0], data[1:]
    high, rest = take_leb(data[1:])
    return data[0] & 0x7f | high << 7, rest


def split_module(module: bytes) -> list[tuple[int, bytes]]:
    sections, rest = [], module[len(HEADER):]
    while rest:
        kind, (size, rest) = rest[0], take_leb(rest[1:])
        sections.append((kind, rest[:size]))
        rest = rest[size:]
    return sections


def split_bodies(code: bytes) -> list[bytes]:
    bodies, rest = [], take_leb(code)[1]
    while rest:
        size, rest = take_leb(rest)
        bodies.append(rest[:size])
        rest = rest[size:]
    return bodies
