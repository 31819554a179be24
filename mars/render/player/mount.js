// Turns the outputs on a page into players.

/**
 * @typedef {object} Battle What playerData in player.go holds.
 * @property {string} title
 * @property {string} conditions
 * @property {string} outcome
 * @property {string} remark
 * @property {string} note
 * @property {number} position
 * @property {string[]} names
 * @property {string[]} colors
 * @property {number} columns
 * @property {{glossary: string, data: string[]}} tape
 */

/**
 * An output cannot know where it stands in the page, so each looks for all that wait.
 * @param {string} markup
 */
function mountAll(markup) {
  /** @type {NodeListOf<HTMLElement & {player?: Promise<Player>}>} */
  const hosts = document.querySelectorAll(".corebook-player");
  for (const host of hosts) {
    const json = host.querySelector('script[type="application/json"]')?.textContent;
    if (json && !host.player) host.player = mount(host, JSON.parse(json), markup);
  }
}

/**
 * @param {HTMLElement} host
 * @param {Battle} battle
 * @param {string} markup
 */
async function mount(host, battle, markup) {
  const glossary = await inflate(battle.tape.glossary).json();
  const data = await Promise.all(battle.tape.data.map(stretch => inflate(stretch).arrayBuffer()));
  const root = host.attachShadow({mode: "open"});
  root.innerHTML = markup;
  return new Player(root, battle, new Tape(glossary, data.map(buffer => new Uint8Array(buffer))));
}

/** @param {string} base64 */
function inflate(base64) {
  const deflated = new Blob([Uint8Array.from(atob(base64), c => c.charCodeAt(0))]);
  return new Response(deflated.stream().pipeThrough(new DecompressionStream("deflate-raw")));
}
