// What the tests of bindings assert with, in Node.js and in a browser.

const show = (value) => JSON.stringify(value, (_, part) =>
  typeof part === 'bigint' ? `${part}n`
  : part === undefined || Number.isNaN(part) ? `<${part}>`
  : ArrayBuffer.isView(part) ? `${part.constructor.name} ${part.join()}`
  : part);

export function equal(found, wanted) {
  if (show(found) !== show(wanted)) throw Error(`found ${show(found)}, not ${show(wanted)}`);
}

/** Returns what `action` throws, which must be of that kind. */
export function throws(action, Kind) {
  try {
    action();
  } catch (error) {
    if (error instanceof Kind) return error;
    throw error;
  }
  throw Error(`${action} did not throw`);
}

export async function rejects(promise, pattern) {
  const message = await promise.then(() => 'no rejection', String);
  if (!pattern.test(message)) throw Error(`found ${message}, not ${pattern}`);
}

/** For each test of the files NAME.test.mjs: why it failed, or nothing. */
export async function runAll(names) {
  const failures = {};
  const attempt = (action) => Promise.resolve().then(action).then(() => '', (error) => String(error?.stack ?? error));
  for (const name of names) {
    let tests = {};
    failures[`${name}: loads`] = await attempt(async () => (tests = (await import(`./${name}.test.mjs`)).default));
    for (const [title, test] of Object.entries(tests)) failures[`${name}: ${title}`] = await attempt(test);
  }
  return failures;
}
