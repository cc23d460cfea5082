// Numbers and times as people read them.

const numbers = new Intl.NumberFormat("en");
const moments = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium" });

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * Such as "1 brick" or "2,000 bricks".
 * @param {number} value
 * @param {string} one
 */
export function count(value, one, many = `${one}s`) {
  return `${number(value)} ${value === 1 ? one : many}`;
}

/**
 * The date and time, in the reader's zone.
 * @param {string} time In RFC 3339.
 */
export function moment(time) {
  return moments.format(new Date(time));
}

/** @type {[number, string][]} */
const UNITS = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];

/**
 * A length of time in its largest unit, such as "3 hours".
 * @param {number} seconds
 */
export function duration(seconds) {
  const [size, name] = UNITS.find(([least]) => seconds >= least) ?? [1, "second"];
  return count(Math.max(0, Math.floor(seconds / size)), name);
}

/**
 * Such as "just now" or "5 minutes ago".
 * @param {string} time In RFC 3339.
 */
export function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  return seconds < 60 ? "just now" : `${duration(seconds)} ago`;
}
