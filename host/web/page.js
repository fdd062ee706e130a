// The script of page.html.  It runs the program in a worker, so that the page
// shows output as it comes, and can stop a program that does not end.

const LONGEST_OUTPUT = 200000;

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/** The worker's script.  It can use nothing outside itself. */
function work() {
  // A program that prints without pause must leave the page time to draw.
  const PIECES_PER_TURN = 1000, TURN_MILLISECONDS = 25;
  let count = 0, turnEnd = 0;
  /** @type {(stream: string) => (text: string) => void} */
  const printer = (stream) => (text) => {
    if (count++ % PIECES_PER_TURN === 0) {
      while (performance.now() < turnEnd);
      turnEnd = performance.now() + TURN_MILLISECONDS;
    }
    postMessage({ stream, text });
  };

  /** @type {(files: import('./interface.js').Files, folder: string) => [string, Uint8Array][]} */
  const gather = (files, folder) => files.list(folder).flatMap((name) => {
    try {
      return name.endsWith('/') ? gather(files, folder + name) : [[folder + name, files.read(folder + name)]];
    } catch (error) {
      // A link that leads to no file has nothing to download.
      if (!Object(error).code) throw error;
      return [];
    }
  });

  onmessage = async ({ data: { loader, options } }) => {
    try {
      const { default: load } = await import(loader);
      const program = await load({ ...options, stdout: printer('stdout'), stderr: printer('stderr') });
      const status = program.$run();
      postMessage({ status, files: program.$files ? gather(program.$files, '') : [] });
    } catch (error) {
      postMessage({ failure: String(error) });
    }
  };
}

const workerAddress = URL.createObjectURL(new Blob([`(${work})()`], { type: 'text/javascript' }));

/** @type {Worker | undefined} */
let worker;

/** @type {{stream: string, text: string}[]} */
let unshown = [];

let shownLength = 0;

/** An escape sequence or a carriage return that the next piece may complete. */
let pending = '';

/* eslint-disable no-control-regex */
const ESCAPE_SEQUENCE = /\x1b\[[0-?]*[@-~]/g;
const UNFINISHED = /(\r|\x1b(\[[0-?]*)?)$/;
/* eslint-enable no-control-regex */

/** @param {HTMLElement} output */
function eraseLastLine(output) {
  for (let span; (span = output.lastChild); span.remove()) {
    const text = span.textContent ?? '';
    const kept = text.lastIndexOf('\n') + 1;
    shownLength -= text.length - kept;
    span.textContent = text.slice(0, kept);
    if (kept) return;
  }
}

/**
 * The program takes its output for a terminal.  Colours and the like are
 * dropped, and a carriage return starts its line afresh.
 * @param {HTMLElement} output
 * @param {{stream: string, text: string}} piece
 */
function append(output, { stream, text }) {
  text = (pending + text).slice(-LONGEST_OUTPUT).replace(ESCAPE_SEQUENCE, '');
  pending = UNFINISHED.exec(text)?.[0] ?? '';
  const lines = text.slice(0, text.length - pending.length).split(/\r?\n/);
  if (lines[0].includes('\r')) eraseLastLine(output);
  const textContent = lines.map((line) => line.slice(line.lastIndexOf('\r') + 1)).join('\n');
  output.append(Object.assign(document.createElement('span'), { className: stream, textContent }));
  shownLength += textContent.length;
}

function showOutput() {
  const output = element('output');
  const follows = output.scrollTop + output.clientHeight >= output.scrollHeight - 4;
  for (const piece of unshown) append(output, piece);
  unshown = [];
  while (shownLength > LONGEST_OUTPUT) {
    const span = output.firstChild;
    const dropped = Math.min(shownLength - LONGEST_OUTPUT, span.textContent.length);
    shownLength -= dropped;
    span.textContent = span.textContent.slice(dropped);
    if (!span.textContent) span.remove();
  }
  if (follows) output.scrollTop = output.scrollHeight;
}

/** @param {{stream: string, text: string}} piece */
function print(piece) {
  const last = unshown.at(-1);
  if (!last) setTimeout(showOutput, 30);
  if (last?.stream === piece.stream) last.text += piece.text;
  else unshown.push(piece);
}

/** @type {(text: string, hasFailed?: boolean) => void} */
function showStatus(text, hasFailed) {
  element('status').value = text;
  element('status').className = hasFailed ? 'failed' : '';
  element('run').textContent = worker ? 'Stop' : 'Run';
}

/** @param {[string, Uint8Array<ArrayBuffer>][]} files */
function offerFiles(files) {
  const list = element('written');
  for (const link of list.children) URL.revokeObjectURL(link.href);
  list.hidden = !files.length;
  list.replaceChildren('Files:', ...files.map(([path, bytes]) => Object.assign(document.createElement('a'), {
    textContent: path, download: path.split('/').pop(), href: URL.createObjectURL(new Blob([bytes])),
  })));
}

/** @type {(text: string, hasFailed?: boolean) => void} */
function stop(text, hasFailed) {
  worker?.terminate();
  worker = undefined;
  showOutput();
  showStatus(text, hasFailed);
}

/** @param {string} line Words, which quotes may join. */
const splitWords = (line) => (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [])
  .map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

async function start() {
  const own = worker = new Worker(workerAddress, { type: 'module' });
  own.onerror = (event) => stop(event.message ?? 'The program could not be started', true);
  own.onmessage = ({ data }) => {
    if (own !== worker) return;
    if (data.stream) print(data);
    else stop(data.failure ?? `Exit status ${data.status}`, data.status !== 0);
    if (data.files) offerFiles(data.files);
  };
  element('output').replaceChildren();
  shownLength = 0;
  pending = '';
  offerFiles([]);
  showStatus('Running');
  const files = await Promise.all([...element('files').files].map(async (file) => [file.name, await file.arrayBuffer()]));
  own.postMessage({
    loader: new URL(document.body.dataset.loader ?? '', location.href).href,
    options: { args: splitWords(element('arguments').value), stdin: element('input').value, files: Object.fromEntries(files) },
  });
}

document.forms[0].addEventListener('submit', (event) => {
  event.preventDefault();
  if (worker) stop('Stopped');
  else start().catch((error) => stop(String(error), true));
});

if (location.protocol === 'file:')
  showStatus('A browser loads no module from a file. Serve this folder: python3 -m http.server', true);
else start();
