"""An experiment as a token for an address: the saved file's JSON, deflated, in URL-safe base 64."""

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
    return base64.urlsafe_b64encode(zlib.compress(experiment.compact.encode())).decode().rstrip("=")


def from_token(token: str) -> Experiment:
    if len(token) > LONGEST_TOKEN:
        raise InputError("error.large_link")
    inflater = zlib.decompressobj()
    try:
        packed = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True)
        data = inflater.decompress(packed, limits.MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("error.damaged_link") from None
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError("error.large_link")
    if not inflater.eof:
        raise InputError("error.damaged_link")
    return Experiment.from_text(limits.decoded(data))
