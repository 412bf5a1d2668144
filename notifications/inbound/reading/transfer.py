"""Transfer encodings, undone as far as damaged input allows."""

import binascii
import re


def undo(data: bytes, encoding: str) -> bytes:
    if encoding == "base64":
        return _from_base64(data)
    if encoding == "quoted-printable":
        # Gateways pad lines, which would hide a soft line break.
        return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", data))
    return data


def _from_base64(data: bytes) -> bytes:
    digits = re.sub(rb"[^A-Za-z0-9+/=]+", b"", data)
    # Some senders pad each line, and others not even the last.
    runs = (run[:-1] if len(run) % 4 == 1 else run for run in digits.split(b"=") if run)
    return b"".join(binascii.a2b_base64(run + b"==") for run in runs)
