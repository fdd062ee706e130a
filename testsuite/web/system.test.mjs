import load from './system.mjs';
import { equal, rejects, throws } from './check.mjs';

const [ENOENT, ELOOP] = [44, 32];

async function start(options) {
  const printed = { stdout: '', stderr: '' };
  const program = await load({
    ...options,
    stdout: (text) => (printed.stdout += text),
    stderr: (text) => (printed.stderr += text),
  });
  return [program, printed];
}

const inNode = {
  async 'real folders work alike, and no path leads out of them'() {
    const fs = await import('node:fs');
    fs.mkdirSync('granted/inner', { recursive: true });
    fs.writeFileSync('secret', 'secret');
    fs.writeFileSync('granted/a', 'real');
    fs.symlinkSync('../secret', 'granted/up');
    fs.symlinkSync(fs.realpathSync('secret'), 'granted/absolute');
    const program = await load({ folders: { '/mnt/data': 'granted' } });
    program.exercise('/mnt/data/inner');
    equal([program.shout('mnt/data/a', 'mnt/data/b'), fs.readFileSync('granted/b', 'utf8')], [0, 'REAL']);
    for (const path of ['up', 'absolute', '../secret', 'inner/../../secret'])
      equal(program.shout(`/mnt/data/${path}`, 'out'), ENOENT);
    equal(program.$files.list('/mnt/data'), ['a', 'absolute', 'b', 'inner/', 'up']);
  },
};

export default {
  async 'a program has arguments, an environment, streams and a status'() {
    const [program, printed] = await start({ args: ['é', ''], env: { GREETING: 'hi' }, stdin: '漢😀' });
    equal([program.$run(), printed], [2, { stdout: '[system][é][]hi\n漢😀', stderr: 'finished' }]);
  },

  async 'input may come from a function'() {
    const pieces = ['a', new Uint8Array([98]).buffer, null];
    const [program, printed] = await start({ stdin: () => pieces.shift() });
    equal([program.$run(), printed.stdout], [0, '[system]\nab']);
  },

  async 'constructors run once, and $main runs no destructor'() {
    const [program, printed] = await start();
    equal([program.starts(), program.$main(), program.starts(), printed.stderr], [1, 0, 1, '']);
  },

  async 'C reads and writes the files of the page'() {
    const program = await load({ files: { 'in/é.txt': 'café', '/bytes': new Uint16Array([0x6261]) } });
    program.$files.write('out', '>');
    equal([program.shout('/in/é.txt', 'out'), program.shout('bytes', 'out')], [0, 0]);
    equal([program.$files.readText('out'), program.$files.read('bytes')], ['>CAFéAB', new Uint8Array([97, 98])]);
    program.$files.remove('bytes');
    program.link('self', 'self');
    equal([program.shout('bytes', 'out'), program.shout('self', 'out')], [ENOENT, ELOOP]);
    equal(throws(() => program.$files.read('bytes'), Error).code, 'ENOENT');
    equal(program.$files.list(), ['in/', 'out', 'self', 'tmp/']);
  },

  async 'what is not bytes makes no empty file'() {
    for (const wrong of [new Blob(['a']), Promise.resolve('a'), [97]])
      await rejects(load({ files: { a: wrong } }), /neither a string nor bytes/);
  },

  async 'files in memory act as POSIX says'() {
    (await load()).exercise('/tmp');
  },

  async 'exit in an export is an error with the status'() {
    const [program] = await start();
    equal(throws(() => program.exercise('/none'), Error).status, 1);
  },

  async 'clocks run, and bytes are random'() {
    const program = await load();
    const bytes = new Uint8Array(200);
    equal([program.sleeps() >= 0.0199, Math.abs(Number(program.now()) - Date.now() / 1000) < 600], [true, true]);
    equal([program.random(bytes), new Set(bytes).size > 50], [0, true]);
  },

  ...(globalThis.process && inNode),
};
