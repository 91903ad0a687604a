/**
 * Compares decoded messages and their parts by content.
 * @param {any} left
 * @param {any} right
 * @returns {boolean}
 */
export function same(left, right) {
  if (Object.is(left, right)) return true;
  if (!left || !right || typeof left !== "object" || typeof right !== "object") return false;
  // Some protobuf libraries decode to these.
  if (left instanceof Date) return left.getTime() === Number(right);
  if (left instanceof Map) return same([...left], [...entriesOf(right)]);
  const keys = Object.keys(left);
  return (
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && same(left[key], right[key]))
  );
}

/**
 * @param {object} map
 * @returns {Map<any, any>}
 */
export function entriesOf(map) {
  return map instanceof Map ? map : new Map(Object.entries(map));
}
