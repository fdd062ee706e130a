// Runs each module that is named, since starting Node.js costs more than any of
// them.  What MODULE prints goes to MODULE.out, and then why it failed, if it did.
'use strict';

const fs = require('node:fs');
const { WASI } = require('node:wasi');

for (const path of process.argv.slice(2)) {
  const stdout = fs.openSync(`${path}.out`, 'w');
  const wasi = new WASI({ version: 'preview1', returnOnExit: true, stdout });
  try {
    const status = wasi.start(new WebAssembly.Instance(
        new WebAssembly.Module(fs.readFileSync(path)), wasi.getImportObject()));
    if (status) fs.writeSync(stdout, `status ${status}\n`);
  } catch (error) {
    fs.writeSync(stdout, `${error}\n`);
  }
  fs.closeSync(stdout);
}
