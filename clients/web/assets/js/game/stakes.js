/**
 * What the base is multiplied by between a seat and those it settles with: the shared multiplier, both sides' doubles,
 * and the cap. A landlord whose farmers doubled differently has several. A spectator gets the shared one.
 * @param {{multiplier: number, doubles: number[], landlord: number, cap?: number}} game
 * @param {number} seat
 */
export function multipliersFor({ multiplier, doubles, landlord, cap }, seat) {
  const farmers = seat === landlord ? doubles.filter((_, place) => place + 1 !== landlord) : [doubles[seat - 1]];
  const factors = seat && doubles.length > 0 ? farmers.map((own) => own * doubles[landlord - 1]) : [1];
  const capped = factors.map((factor) => Math.min(cap || Number.POSITIVE_INFINITY, multiplier * factor));
  return [...new Set(capped)].sort((a, b) => a - b);
}
