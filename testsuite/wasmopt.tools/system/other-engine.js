// Runs a module on an engine that has no door: other-engine.js MODULE [ARG]...
'use strict';

const { WASI } = require('node:wasi');

const wasi = new WASI({ version: 'preview1', args: process.argv.slice(2),
                        preopens: { '/': '.' }, returnOnExit: false });
const bytes = require('node:fs').readFileSync(process.argv[2]);
wasi.start(new WebAssembly.Instance(new WebAssembly.Module(bytes),
                                    { wasi_snapshot_preview1: wasi.wasiImport }));
