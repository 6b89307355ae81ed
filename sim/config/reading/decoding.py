"""A file's bytes to text, for configs and playtest sheets alike."""

import chardet

from sim.config.errors import Invalid

SAVE_AS_TEXT = "Save it as plain text in UTF-8 (Notepad: Save As, Encoding; TextEdit: Format, Make Plain Text)."
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OTHER_FORMATS = {
    b"{\\rtf": "a rich text (RTF) document",
    b"PK\x03\x04": "a Word, Excel, Pages or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "an XML document",
}


def encoding_of(data: bytes) -> str:
    """The codec's name. Among all the encodings that it knows, chardet would guess wrongly on short files."""
    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def decode(data: bytes, mend: str = SAVE_AS_TEXT) -> str:
    opening = data[:200].lstrip().lower()
    for signature, format_name in _OTHER_FORMATS.items():
        if opening.startswith(signature.lower()):
            raise Invalid(f"this is {format_name}, not plain text.", mend)
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise Invalid("this is no text in UTF-8, UTF-16 or Windows-1252, or it is cut short.", mend) from None
