/** Requests to the endpoints in endpoints.py. */

import { Unreachable } from "../core/host.js";
import { unpack } from "../core/packet.js";

/** Proxies refuse larger requests by default. */
const PIECE_BYTES = 900_000;

let count = 0;

/** @param {URL} address @param {any} request @param {AbortSignal} [signal] */
async function post(address, request, signal) {
  const body = new TextEncoder().encode(JSON.stringify(request));
  count += 1;
  const whole = count;
  for (let start = 0; ; start += PIECE_BYTES) {
    const unfinished = start + PIECE_BYTES < body.length;
    const response = await fetch(`${address}?of=${whole}${unfinished ? "&unfinished" : ""}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: body.subarray(start, start + PIECE_BYTES),
      signal,
    });
    if (!response.ok) throw new Error(response.statusText);
    if (response.status === 200) return response.body.getReader();
  }
}

/** The replies, as they arrive. @param {URL} address @param {any} request @param {AbortSignal} [signal] */
export async function* replies(address, request, signal) {
  const unreachable = (cause) => Promise.reject(new Unreachable("", { cause }));
  const reader = await post(address, request, signal).catch(unreachable);
  let chunk = new Uint8Array();

  async function take(/** @type {number} */ length) {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; ) {
      if (!chunk.length) chunk = (await reader.read().catch(unreachable)).value ?? (await unreachable(null));
      const piece = chunk.subarray(0, length - filled);
      bytes.set(piece, filled);
      [chunk, filled] = [chunk.subarray(piece.length), filled + piece.length];
    }
    return bytes.buffer;
  }

  for (let more = true; more; ) {
    const reply = unpack(await take(new DataView(await take(4)).getUint32(0, true)));
    if (signal?.aborted) throw new Unreachable();
    more = reply.more;
    yield reply;
  }
}
