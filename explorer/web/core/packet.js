/** Reads what packet.py writes: JSON whose arrays are views on the bytes that follow it. */

const ARRAYS = {
  f8: Float64Array,
  f4: Float32Array,
  i4: Int32Array,
  u4: Uint32Array,
  i1: Int8Array,
  u1: Uint8Array,
  b1: Uint8Array,
};

/** @param {ArrayBuffer} buffer */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(header, (_, value) => {
    if (!value?.$array) return value;
    const [type, offset, count] = value.$array;
    return new ARRAYS[type](buffer, 4 + length + offset, count);
  });
}

/** @param {string} text */
export function fromBase64(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let n = 0; n < bytes.length; n += 1) bytes[n] = letters.charCodeAt(n);
  return bytes;
}

/** @param {ReadableStream} gzipped */
export function inflate(gzipped) {
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
