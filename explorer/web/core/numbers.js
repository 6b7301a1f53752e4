/** Numbers as text. */

const typeset = (text) => text.replace("e+", "e").replaceAll("-", "−");

/** To so many significant digits, without trailing zeros. */
export function significant(/** @type {number} */ value, /** @type {number} */ digits) {
  const rounded = Number(value.toPrecision(digits));
  return typeset(rounded !== 0 && Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded));
}

/** With as many of these decimals as fit. Only an exact value loses its zeros, and only 0 reads "0". */
export function fitted(/** @type {number} */ value, /** @type {number} */ decimals, characters = 6) {
  if (value === 0) return "0";
  for (let places = decimals; places >= 0; places -= 1) {
    const text = value.toFixed(places);
    if (Number(text) === 0) break;
    const exact = Math.abs(Number(text) - value) <= 1e-12 * Math.abs(value);
    if (text.length <= characters) return typeset(exact ? String(Number(text)) : text);
  }
  const long = typeset(value.toExponential(1));
  return long.length <= characters ? long : typeset(value.toExponential(0));
}
