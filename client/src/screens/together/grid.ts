// How large a card each hand can have, so that all of them fit.

/** The most hands that each kind of card is for, and its least size in its own ems. */
const CARDS = [
  { kind: "roomy", most: 12, width: 12, height: 7.4 },
  { kind: "dense", most: 80, width: 9.2, height: 6 },
] as const;
const SLIM = { kind: "slim", width: 9.6, height: 3.3 } as const;
/** A card is never taller than this share of its width. */
const TALLEST = 0.85;

export function gridFor(count: number, width: number, height: number) {
  const least = CARDS.find(({ most }) => count <= most) ?? SLIM;
  const grids = Array.from({ length: Math.max(count, 1) }, (_, place) => {
    const columns = place + 1;
    const rows = Math.ceil(count / columns) || 1;
    const cardWidth = width / columns;
    const cardHeight = Math.min(height / rows, cardWidth * TALLEST);
    const em = Math.min(cardWidth / least.width, cardHeight / least.height);
    const top = (height - rows * cardHeight) / 2;
    // A few cards look better in a full grid, which is worth slightly smaller type.
    const merit = em * (least.kind === "roomy" && columns * rows === count ? 1.15 : 1);
    return { kind: least.kind, columns, cardWidth, cardHeight, top, em, merit };
  });
  return grids.reduce((best, grid) => (grid.merit > best.merit ? grid : best));
}
