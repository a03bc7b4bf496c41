// The manual page, in roff, of a program as companions.mjs describes it.

const EXIT_STATUSES = {
  0: "Done, also with no matches or with differences.",
  1: "A check failed: --assert, or --strict with a warning.",
  2: "A wrong call, or input that cannot be read.",
};

const ENVIRONMENT = {
  BROWSER: "The program that opens the viewer's address.",
  "DISPLAY, WAYLAND_DISPLAY": "Without either, view only prints the viewer's address.",
  NO_COLOR: "Switches colour off on the terminal.",
  SSH_CONNECTION: "With it, view and serve also print the tunnel to make.",
  TMPDIR: "Where temporary pages go, unless --spill-dir says.",
  XDG_STATE_HOME: "Holds fermata/, by default in ~/.local/state.",
};

const FILES = {
  "TRACE.fermata.json": "A trace's markers, comments and saved queries.",
  "$XDG_STATE_HOME/fermata/notes/": "The same for a pipe, or a trace in a read-only folder.",
};

/** Hyphens and quotes stay those of ASCII, so that a command can be copied. */
function escaped(text) {
  return text
    .replaceAll("\\", "\\e")
    .replaceAll("-", "\\-")
    .replaceAll("'", "\\(aq")
    .replaceAll("~", "\\(ti")
    .replaceAll("^", "\\(ha")
    .replace(/^\./gm, "\\&.");
}

function entry(term, text) {
  return [".TP", term, escaped(text)];
}

function entries(table) {
  return Object.entries(table).flatMap(([term, text]) => entry(`\\fB${escaped(term)}\\fR`, text));
}

function optionEntry({ short, name, value, help }) {
  const names = [short, name].filter(Boolean).map((each) => `\\fB${escaped(each)}\\fR`);
  return entry(names.join(", ") + (value ? ` \\fI${value}\\fR` : ""), help);
}

const TABLE_ROW = /^ {2}(\S.*?)(?: {2,}|\n {3,})(\S.*(?:\n {3,}.*)*)/gm;

/** Indented lines are rows of a term and its text, or else an example, which is not filled. */
function prose(text) {
  const indented = (lines) => {
    const rows = [...lines.matchAll(TABLE_ROW)];
    if (rows.length === 0) return `.nf\n${lines}\n.fi`;
    const set = rows.map(([, term, words]) => `.TP 11\n\\&${term}\n${words.replace(/\n +/g, " ")}`);
    return `.RS 2\n${set.join("\n")}\n.RE\n.PP`;
  };
  return escaped(text)
    .replace(/^ .*(?:\n .*)*/gm, indented)
    .replace(/\n{2,}/g, "\n.PP\n")
    .replace(/(?:^\.PP\n){2,}/gm, ".PP\n");
}

function usage({ name, operands }) {
  return `\\fBfermata ${name}\\fR [\\fIOPTION\\fR...] ${escaped(operands)}`;
}

function verbSection(verb, commonOptions) {
  const isOwn = (option) => !commonOptions.some(({ name }) => name === option.name);
  return [
    `.SS ${verb.name}: ${escaped(verb.purpose)}`,
    prose(verb.details),
    ...verb.options
      .filter(isOwn)
      .flatMap((option, i, options) => [
        ...(option.heading === options[i - 1]?.heading ? [] : [".PP", `${option.heading}:`]),
        ...optionEntry(option),
      ]),
    ".PP",
    "Example:",
    prose(`  ${verb.example}`),
  ];
}

export function manualPage({ version, aboutPaths, commonOptions, verbs }) {
  const lines = [
    `.TH FERMATA 1 "" "${version}" "User Commands"`,
    ".nh",
    ".ad l",
    ".SH NAME",
    "fermata \\- view and analyse low\\-level performance traces",
    ".SH SYNOPSIS",
    verbs.map(usage).join("\n.br\n"),
    ".SH DESCRIPTION",
    prose(aboutPaths),
    ".PP",
    prose("With no verb, the viewer opens. Options may come anywhere before a --."),
    "A range A:B includes A and not B.",
    ".PP",
    prose("fermata-window, which a desktop's menu starts, is the same as fermata view."),
    ".SH VERBS",
    ...verbs.flatMap((verb) => verbSection(verb, commonOptions)),
    ".SH OPTIONS",
    "Every verb that reads a trace takes these.",
    ...commonOptions.flatMap(optionEntry),
    ".SH EXIT STATUS",
    ...entries(EXIT_STATUSES),
    ".SH ENVIRONMENT",
    ...entries(ENVIRONMENT),
    ".SH FILES",
    ...entries(FILES),
    ".SH SEE ALSO",
    "The guides in share/doc/fermata, under the prefix of the installation.",
  ];
  return `${lines.join("\n")}\n`;
}
