/**
 * How long each part of a Shakin' turn takes at normal speed. A turn stays under two seconds whatever is rolled, so
 * against one bot the cup is back within four. `benchmarks/pace.py` measures that.
 */
export const MS = {
  gather: 220,
  tumble: 300,
  /** The dice lie still to be read: longer when no SLIDE or SORRY! is to follow. */
  read: 300,
  readCalmly: 520,
  /** From the first die's leaving to the last one's. */
  deal: 240,
  flight: 380,
  /** What follows holds nobody up. */
  trail: 1400,
  grab: 4000,
};
