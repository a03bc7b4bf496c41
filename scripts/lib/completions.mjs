// Completion for bash and zsh, of a program as companions.mjs describes it.

function spellings({ short, name }) {
  return short ? [short, name] : [name];
}

/** Of every verb's options whose value's name passes `accepts`, as a pattern for `case`. */
function optionsTaking(verbs, accepts) {
  const options = verbs.flatMap(({ options }) => options).filter(({ value }) => accepts(value));
  return [...new Set(options.flatMap(spellings))].join(" | ");
}

/** It needs nothing of the bash-completion package but to be found by it. */
export function bashCompletion({ verbs, methods }) {
  const optionsOf = ({ options }) => options.flatMap(spellings).join(" ");
  const names = verbs.map(({ name }) => name);
  return `# Completion of fermata for bash, made from its --help.
_fermata() {
    local word=\${COMP_WORDS[COMP_CWORD]} before=\${COMP_WORDS[COMP_CWORD - 1]} verb= each words=
    [[ $before == = ]] && before=\${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=
    for each in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $each in
        --) verb=-- && break ;;
        ${names.join(" | ")}) verb=\${verb:-$each} ;;
        esac
    done
    COMPREPLY=()
    case $before in
    ${optionsTaking(verbs, (value) => value === "FILE" || value === "DIR")}) ;;
    ${optionsTaking(verbs, (value) => value && value !== "FILE" && value !== "DIR")}) return ;;
    *)
        case $verb:$word in
${verbs.map((verb) => `        ${verb.name}:-*) words="${optionsOf(verb)}" ;;`).join("\n")}
        call:*) [[ $before != call ]] || words="${methods.join(" ")}" ;;
        :-*) words="${optionsOf(verbs[0])}" ;;
        :*) words="${names.join(" ")}" ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" || true; compgen -f -- "$word")
}
complete -o filenames -F _fermata fermata
`;
}

function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

function zshOptions({ options }) {
  return options.flatMap((option) => {
    const { value, help } = option;
    const action = value === "FILE" || value === "DIR" ? "_files" : " ";
    const argument = value && `:${value.replaceAll(":", "\\:")}:${action}`;
    const specify = (name) =>
      quoted(`*${name}${value && "="}[${help.replace(/[[\]\\]/g, "\\$&")}]${argument}`);
    return spellings(option).map(specify);
  });
}

export function zshCompletion({ verbs, methods }) {
  const operands = {
    call: [quoted(`1:method:(${methods.join(" ")})`), "'2:JSON: '", "'*:trace:_files'"],
    record: ["'*::program:_normal'"],
  };
  const lines = (words) => words.join(" \\\n            ");
  const branch = (verb) => `    ${verb.name})
        shift words
        ((CURRENT--))
        _arguments -S ${lines([...zshOptions(verb), ...(operands[verb.name] ?? ["'*:trace:_files'"])])}
        ;;`;
  return `#compdef fermata
# Completion of fermata for zsh, made from its --help.

_fermata_first() {
    local verbs=(${lines(verbs.map(({ name, purpose }) => quoted(`${name}:${purpose}`)))})
    _describe verb verbs
    _files
}

_fermata() {
    local verb
    ((CURRENT > 2)) && verb=$words[2]
    case $verb in
${verbs.map(branch).join("\n")}
    *)
        _arguments -S ${lines([...zshOptions(verbs[0]), "'1: :_fermata_first'", "'*:trace:_files'"])}
        ;;
    esac
}

_fermata "$@"
`;
}
