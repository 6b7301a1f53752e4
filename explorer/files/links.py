"""A saved file as a token for an address: its JSON, deflated, in URL-safe base 64."""

import base64
import zlib

from explorer.files.experiment import Experiment
from explorer.model import limits
from explorer.text import InputError

# Chat programs and proxies cut longer addresses, so beyond this a file is offered instead.
SHAREABLE_LENGTH = 8_000
# The user's own address bar holds any experiment, which packs into less than its file.
LONGEST_TOKEN = limits.MAX_FILE_BYTES


def to_token(experiment: Experiment) -> str:
    return packed(experiment.compact)


def from_token(token: str) -> Experiment:
    return Experiment.from_text(unpacked(token))


def packed(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(errors="replace"))).decode().rstrip("=")


def unpacked(token: str) -> str:
    if len(token) > LONGEST_TOKEN:
        raise InputError("error.large_link")
    inflater = zlib.decompressobj()
    try:
        deflated = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True)
        data = inflater.decompress(deflated, limits.MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("error.damaged_link") from None
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError("error.large_link")
    if not inflater.eof:
        raise InputError("error.damaged_link")
    return limits.decoded(data)
