// Small helpers for building the page. A string only ever becomes text, so users' text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Returns the part of the player with an id, which must be of a type.
 * @template {Element} Type
 * @param {ShadowRoot} root
 * @param {string} id
 * @param {new () => Type} type
 */
function part(root, id, type) {
  const found = root.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the player has no ${id}`);
  return found;
}

/**
 * A square of a warrior's colour, or a grey one for no warrior.
 * @param {string | undefined} color
 */
function swatch(color) {
  const square = element("i", "swatch");
  square.style.background = color ?? "#8883";
  return square;
}

/** @param {number} n */
function count(n) { return n.toLocaleString("en-US"); }

/**
 * @param {number} n
 * @param {string} one
 * @param {string} many
 */
function plural(n, one, many) { return `${count(n)} ${n === 1 ? one : many}`; }

/**
 * @param {number} n
 * @param {number} least
 * @param {number} most
 */
function clamp(n, least, most) { return Math.max(least, Math.min(n, most)); }
