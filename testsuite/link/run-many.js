// Runs each module that is named, since starting Node.js costs more than any of
// them.  What MODULE prints goes to MODULE.out, and then why it failed, if it did.
// Many instances of node:wasi crash Node.js 20, so this has the little of WASI
// that the modules need.
'use strict';

const fs = require('node:fs');

function run(path) {
  let printed = '';
  const memory = () => Buffer.from(instance.exports.memory.buffer);
  const wasi = {
    fd_write(descriptor, pieces, count, written) {
      const start = memory().readUInt32LE(pieces);
      const size = memory().readUInt32LE(pieces + 4);
      printed += memory().toString('latin1', start, start + size);
      memory().writeUInt32LE(size, written);
    },
    proc_exit(status) { throw new Error(`status ${status}`); },
  };
  let instance;
  try {
    instance = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(path)),
                                        { wasi_snapshot_preview1: wasi });
    instance.exports._start();
  } catch (error) {
    printed += `${error}\n`;
  }
  return printed;
}

for (const path of process.argv.slice(2)) fs.writeFileSync(`${path}.out`, run(path));
