// wasmopt run --profile: V8 samples the stack, and this keeps the program's
// own functions, writes them as a .cpuprofile, and prints where the time went.
'use strict';

const fs = require('node:fs');
const { Session } = require('node:inspector');

const MICROSECONDS_BETWEEN_SAMPLES = 1000;
const FUNCTIONS_SHOWN = 20;
const ENGINES_WRAPPER = /^(js-to-wasm|wasm-to-js)\b/;
// What it calls is its own caller, which has left a long loop to go on with it.
const RESUMER = '__wasmopt_resume';

/**
 * A function as one chain of calls reached it.  The format is DevTools'.
 * @typedef {object} ProfileNode
 * @property {number} id
 * @property {{functionName: string, url: string}} callFrame
 * @property {number} hitCount
 * @property {number[]} children Node.js leaves it out if there are none.
 */

/**
 * @typedef {object} Profile
 * @property {ProfileNode[]} nodes The root comes first.
 * @property {number[]} samples The ids of the innermost nodes.
 * @property {number} startTime
 * @property {number} endTime
 * @property {number[]} timeDeltas The microseconds before each sample.
 */

/**
 * Leave out the frames that a trace would.  Their samples go to their callers,
 * so that a call of the system counts for the function that made it.
 * @param {Profile} profile
 * @param {(name: string) => string | undefined} showName
 * @returns {Profile}
 */
function keepProgram(profile, showName) {
  const old = new Map(profile.nodes.map(node => [node.id, node]));
  /** @type {ProfileNode[]} */
  const nodes = [];
  const byCaller = new Map(), replacements = new Map();
  /** @type {(callFrame: ProfileNode['callFrame']) => ProfileNode} */
  const add = callFrame =>
      nodes[nodes.push({ id: nodes.length + 1, callFrame, hitCount: 0, children: [] }) - 1];
  /** @type {[ProfileNode, ProfileNode, boolean][]} */
  const work = [[profile.nodes[0], add(profile.nodes[0].callFrame), false]];
  for (const [{ id, callFrame, children = [] }, caller, isResumed] of work) {
    const functionName = !isResumed && callFrame.url.startsWith('wasm:') &&
        !ENGINES_WRAPPER.test(callFrame.functionName) && showName(callFrame.functionName);
    const key = `${caller.id} ${functionName}`;
    if (functionName && !byCaller.has(key)) {
      byCaller.set(key, add({ ...callFrame, functionName }));
      caller.children.push(nodes.length);
    }
    const own = functionName ? byCaller.get(key) : caller;
    replacements.set(id, own);
    for (const child of children)
      work.push([/** @type {ProfileNode} */ (old.get(child)), own,
                 callFrame.functionName === RESUMER]);
  }
  const samples = profile.samples.map(id => replacements.get(id));
  for (const node of samples) node.hitCount++;
  return { ...profile, nodes, samples: samples.map(({ id }) => id) };
}

/**
 * For each function, its samples, and those with it anywhere on the stack.
 * @param {Profile} profile From keepProgram.
 * @returns {{name: string, own: number, total: number}[]}
 */
function countByFunction({ nodes }) {
  /** @type {Map<number, any>} */
  const callers = new Map(nodes.flatMap(node => node.children.map(id => [id, node])));
  const counts = new Map();
  for (const node of nodes.slice(1).filter(({ hitCount }) => hitCount)) {
    const names = new Set();
    for (let each = node; callers.has(each.id); each = callers.get(each.id))
      names.add(each.callFrame.functionName);
    for (const name of names) {
      if (!counts.has(name)) counts.set(name, { name, own: 0, total: 0 });
      counts.get(name).total += node.hitCount;
    }
    counts.get(node.callFrame.functionName).own += node.hitCount;
  }
  return [...counts.values()].sort((a, b) => b.own - a.own || b.total - a.total);
}

/**
 * @param {Profile} profile
 * @param {string} path
 * @returns {string}
 */
function summarise(profile, path) {
  const functions = countByFunction(profile);
  const count = functions.reduce((sum, { own }) => sum + own, 0);
  const period = (profile.endTime - profile.startTime) / (profile.samples.length || 1) / 1e6;
  const share = (/** @type {number} */ part) => `${(100 * part / count).toFixed(1).padStart(6)}%`;
  return [
    `${count} samples over ${(count * period).toFixed(2)} s, written to ${path}`,
    ...count ? ['   self  total  seconds  function'] : [],
    ...functions.slice(0, FUNCTIONS_SHOWN).map(({ name, own, total }) =>
        `${share(own)}${share(total)}${(own * period).toFixed(3).padStart(9)}  ${name}`),
  ].join('\n');
}

/**
 * Start to sample this thread.
 * @param {import('./addon.js').Host} host
 * @param {string} path It is opened now, before the program could make a link of it.
 * @param {(message: string) => void} report
 * @returns {() => void} Stops, and reports.
 */
exports.start = (host, path, report) => {
  const file = fs.openSync(path, 'w'), session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.setSamplingInterval', { interval: MICROSECONDS_BETWEEN_SAMPLES });
  session.post('Profiler.start');
  return () => {
    // A child of fork has lost the thread that samples.
    if (fs.readlinkSync('/proc/self') !== String(process.pid)) return;
    /** @type {any} */
    let profile;
    session.post('Profiler.stop', (_, result) => { profile = result.profile; });
    profile = keepProgram(profile, host.showName);
    try {
      fs.writeFileSync(file, JSON.stringify(profile));
      report(summarise(profile, path));
    } catch (error) {
      report(`cannot write ${path}: ${Object(error).message}`);
    }
  };
};
