// The sizes of loaders, and the time of a bound call beside the raw export's.
//
// Short turns alternate, and each side's best counts.  The control is a second
// loop over the raw export, so its ratio shows the noise.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

const [TURNS, CALLS] = [300, 30000];
const folder = mkdtempSync(`${tmpdir()}/wasmopt-`);

function build(source, ...flags) {
  const loader = `${folder}/library.mjs`;
  execFileSync('wasm32-wasi-gcc', ['-O2', ...flags, fileURLToPath(new URL(source, import.meta.url)), '-o', loader]);
  console.log(`${gzipSync(readFileSync(loader)).length} bytes gzipped: ${source}`);
  return loader;
}

/** Each loop is code of its own, so that the engine sees one callee in it. */
function makeLoop(library, name, label) {
  const values = name.includes('64') ? '3n, 4n' : 'count & 63, 4';
  const loop = new Function('library', `// ${label}
    let result;
    for (let count = 0; count < ${CALLS}; count++) result = library.${name}(${values});
    return result;`);
  return () => {
    const start = performance.now();
    loop(library);
    return (performance.now() - start) * 1e6 / CALLS;
  };
}

try {
  build('pointers.c');
  build('../../examples/web/ripples.c');
  build('../../testsuite/web/values.c');
  build('../../testsuite/web/system.c');
  const library = await (await import(pathToFileURL(build('numbers.c')))).default();
  console.log('function            raw ns   bound  control');
  for (const name of Object.keys(library).filter((key) => key[0] !== '$')) {
    const loops = [library.$raw, library, library.$raw].map((side, index) => makeLoop(side, name, index));
    const best = loops.map(() => Infinity);
    for (let turn = 0; turn < TURNS; turn++) loops.forEach((loop, index) => (best[index] = Math.min(best[index], loop())));
    console.log(name.padEnd(18) + [best[0], best[1] / best[0], best[2] / best[0]].map((n) => n.toFixed(2).padStart(8)).join(''));
  }
} finally {
  rmSync(folder, { recursive: true });
}
