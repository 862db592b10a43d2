/** Where among the faces these kept dice lie. */
export function placesOf(faces: readonly number[], kept: readonly number[]) {
  const wanted = [...kept];
  return faces.flatMap((face, place) => {
    const at = wanted.indexOf(face);
    return at < 0 ? [] : wanted.splice(at, 1).map(() => place);
  });
}
