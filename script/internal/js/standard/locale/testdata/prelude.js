// What the expressions in node.txt use.
const n = "numeric", dd = "2-digit"
const numbers = (locale, options) =>
  [-0, 1.005, 2.5, 1234, -99999.9996, 1.5e-7, NaN, -Infinity, 12345678901234567890n]
    .map(x => x.toLocaleString(locale, options)).join(" | ")
const dates = (options, method = "toLocaleString", time = Date.UTC(2024, 8, 3, 4, 5, 6)) =>
  ["en-US", "en-GB", "de-DE"].map(locale => new Date(time)[method](locale, {...options, timeZone: "UTC"})).join(" | ")
const names = (locale, options, count) =>
  Array.from({length: count}, (_, i) => new Date(2023, 0, 1 + 32 * i).toLocaleDateString(locale, options)).join(" ")
const sorted = (words, locale, options) =>
  words.split(" ").sort((a, b) => a.localeCompare(b, locale, options))
    .map((word, i, all) => (i === 0 ? "" : all[i - 1].localeCompare(word, locale, options) ? " < " : " = ") + word)
    .join("")
