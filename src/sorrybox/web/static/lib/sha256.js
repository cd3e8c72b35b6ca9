/** SHA-256 (FIPS 180-4) and its HMAC. A page on plain HTTP has no `crypto.subtle`. */

const BLOCK = 64;
/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const turned = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {number[]} state @param {DataView} block */
function compress(state, block) {
  const words = Array.from({ length: 16 }, (_, index) => block.getInt32(4 * index));
  for (let index = 16; index < 64; index++) {
    const [early, late] = [words[index - 15], words[index - 2]];
    const low = turned(early, 7) ^ turned(early, 18) ^ (early >>> 3);
    const high = turned(late, 17) ^ turned(late, 19) ^ (late >>> 10);
    words[index] = (words[index - 16] + low + words[index - 7] + high) | 0;
  }
  const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, index) => {
    const first =
      h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[index] + word;
    const second = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }, state);
  return state.map((word, index) => (word + mixed[index]) | 0);
}

/** @param {number[]} bytes @returns {number[]} */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setBigUint64(padded.length - 8, BigInt(8 * bytes.length));
  let state = START;
  for (let at = 0; at < padded.length; at += BLOCK) state = compress(state, new DataView(padded.buffer, at));
  return state.flatMap((word) => [24, 16, 8, 0].map((bits) => (word >>> bits) & 255));
}

/** @param {number[]} key @param {number[]} bytes */
export function hmac(key, bytes) {
  const short = key.length > BLOCK ? sha256(key) : key;
  const pad = (/** @type {number} */ mask) =>
    Array.from({ length: BLOCK }, (_, at) => (short[at] ?? 0) ^ mask);
  return sha256([...pad(0x5c), ...sha256([...pad(0x36), ...bytes])]);
}
