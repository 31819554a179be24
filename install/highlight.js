// Highlights Redcode in JupyterLab: in cells, in warriors' files and in Markdown fences.

const MIME = "text/x-redcode";
const SUFFIXES = ["red", "rc", "redcode"];
const OPCODES = "DAT|MOV|ADD|SUB|MUL|DIV|MOD|JMP|JMZ|JMN|DJN|SPL|SLT|CMP|SEQ|SNE|NOP|LDP|STP";
const DIRECTIVES = "ORG|END|EQU|FOR|ROF|PIN";
const CONSTANTS = "CORESIZE|MAXCYCLES|MAXPROCESSES|MAXLENGTH|MINDISTANCE|PSPACESIZE|CURLINE|ROUNDS|WARRIORS|VERSION";

/** @type {[RegExp, string][]} The first pattern that matches names the token. */
const TOKENS = [
  [/^%%\w+.*/, "meta"],
  [/^;(redcode\S*|name|author|strategy|assert)\b.*/i, "meta"],
  [/^(;|\/\/).*/, "comment"],
  [new RegExp(`^(${OPCODES}|${DIRECTIVES})\\b`, "i"), "keyword"],
  [/^\.(AB|BA|A|B|F|X|I)\b/i, "propertyName"],
  [new RegExp(`^(${CONSTANTS})\\b`), "variableName.standard"],
  [/^\d+/, "number"],
  [/^[A-Za-z_]\w*/, "variableName"],
  [/^[#$@*{}<>]/, "operator"],
];

const parser = {
  name: "redcode",
  languageData: {commentTokens: {line: ";"}},
  token(/** @type {Lab} */ stream) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found ? found[1] : null;
  },
};

// Only colours depend on this guess: the kernel decides what a cell is.
const HEADER = /^(%%redcode|;redcode|;name)/i;
const JAVASCRIPT = /^(const|let|var|function|class|return|typeof|await|async|new|delete|throw|void|for await)\b/;
const UNDECIDED = /^(;.*|\/\/.*|(\w+:?\s*)?(;.*)?)$/; // a comment, a label alone, or nothing
const KEYWORD = `(${OPCODES}|ORG|EQU|FOR|PIN)(\\.(AB|BA|[ABFXI]))?`;
const STATEMENT = new RegExp(`^(\\w+:?\\s+|\\w+:)*${KEYWORD}\\s+([#$@]|[<>{}*+-]?\\w)`, "i");
const LABELLED = new RegExp(`^(\\w+\\s+${KEYWORD}|\\w+:\\s*EQU)\\b`, "i"); // then any operand may follow

/** @param {{sliceString(from: number, to: number): string}} doc */
function isRedcode(doc) {
  const lines = doc.sliceString(0, 4000).split("\n").map(line => line.trim());
  const first = lines.find(line => HEADER.test(line) || !UNDECIDED.test(line)) ?? "";
  return !JAVASCRIPT.test(first) && [HEADER, STATEMENT, LABELLED].some(pattern => pattern.test(first));
}

/**
 * Puts Redcode before an editor's own language while its text is Redcode.
 * @param {Lab} state the module of CodeMirror
 * @param {Lab} redcode
 * @param {Lab} model
 */
function switchByContent({Compartment, EditorState, Prec}, redcode, model) {
  const slot = new Compartment();
  const none = /** @type {never[]} */ ([]);
  const wanted = (/** @type {Lab} */ doc) => (/javascript/.test(model.mimeType) && isRedcode(doc) ? redcode : none);
  return [
    Prec.highest(slot.of(wanted(EditorState.create({doc: model.sharedModel.getSource()}).doc))),
    // The model learns its type after the editor is made, in a transaction that changes no text.
    EditorState.transactionExtender.of((/** @type {Lab} */ change) => {
      const language = wanted(change.newDoc);
      return slot.get(change.startState) === language ? null : {effects: slot.reconfigure(language)};
    }),
  ];
}

/** @param {(name: string) => Promise<Lab>} borrow */
async function highlightPlugin(borrow) {
  const [lab, language, state] = await Promise.all(
    ["@jupyterlab/codemirror", "@codemirror/language", "@codemirror/state"].map(borrow));
  const redcode = language.StreamLanguage.define(parser);
  return {
    id: "corebook-redcode:highlight",
    description: "Highlights Redcode.",
    autoStart: true,
    requires: [lab.IEditorLanguageRegistry, lab.IEditorExtensionRegistry],
    activate(/** @type {Lab} */ app, /** @type {Lab} */ languages, /** @type {Lab} */ extensions) {
      app.docRegistry.addFileType({
        name: "redcode", displayName: "Redcode", extensions: SUFFIXES.map(suffix => "." + suffix), mimeTypes: [MIME],
      });
      const support = new language.LanguageSupport(redcode);
      languages.addLanguage({name: "Redcode", mime: MIME, extensions: SUFFIXES, support});
      extensions.addExtension({
        name: "corebook-redcode",
        factory: (/** @type {Lab} */ {model}) =>
          lab.EditorExtensionRegistry.createImmutableExtension(switchByContent(state, redcode, model)),
      });
    },
  };
}

offerPlugin("corebook-redcode", highlightPlugin);
