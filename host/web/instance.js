// Loading the module, and reading its memory.
//
// A loader holds the declarations of this folder that it needs, inside its
// function `load`.  So each call of that has its own copy of their state.

/**
 * The parameter of `load` takes this one's place.
 * @type {import('./interface.js').AllOptions}
 */
export const options = {};

/** @type {Record<string, any>} The module's exports. */
export let raw;

/**
 * One of Node.js's modules, in a way that bundlers leave alone.
 * @param {string} name
 * @returns {Promise<any>}
 */
export const importNode = (name) =>
  import(/* webpackIgnore: true */ /* @vite-ignore */ 'node:' + name);

/**
 * @param {any} source An address, bytes, or a compiled module.
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(source) {
  if ((source.href ?? source).startsWith?.('file:')) {
    source = (await importNode('fs')).readFileSync(new URL(source));
  } else if (source.href || typeof source === 'string') {
    const response = await fetch(source);
    if (!response.ok) throw Error(`${source}: status ${response.status}`);
    source = await response.arrayBuffer();
  }
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

/**
 * @param {WebAssembly.Module} module
 * @param {Record<string, Record<string, any>>} imports
 */
export async function instantiate(module, imports) {
  raw = (await WebAssembly.instantiate(module, imports)).exports;
}

/**
 * @param {string} module
 * @param {string} name
 */
export function supplied(module, name) {
  const value = options.imports?.[module]?.[name];
  if (value === undefined) throw TypeError(`options.imports lacks ${module}.${name}`);
  return value;
}

/**
 * Growing the memory empties its views, so none is kept.
 * @param {number} address
 * @param {number} [size] By default, all the rest.
 */
export const bytesAt = (address, size) => new Uint8Array(raw.memory.buffer, address >>> 0, size);

export const memoryView = () => new DataView(raw.memory.buffer);

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Browsers decode no shared memory, so this takes a copy.
 * @param {Uint8Array} bytes
 * @param {number} [size] By default, up to the first zero.
 */
export const decode = (bytes, size = bytes.indexOf(0)) => decoder.decode(bytes.slice(0, size));

/**
 * @param {number} address
 * @param {number} [size]
 */
export const readString = (address, size) => (address ? decode(bytesAt(address), size) : null);

const encoder = new TextEncoder();

/**
 * The bytes of a string.  Anything else stays as it is.
 * @template Value
 * @param {Value} value
 */
export const encode = (value) =>
  typeof value === 'string' ? encoder.encode(value) : /** @type {Exclude<Value, string>} */ (value);

/** @param {ArrayBufferView} view */
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** @param {any} contents Of a file or a stream. */
export function toBytes(contents) {
  contents = encode(contents);
  if (contents?.byteLength === undefined) throw TypeError(`${contents?.constructor?.name} is neither a string nor bytes`);
  return ArrayBuffer.isView(contents) ? bytesOf(contents) : new Uint8Array(contents);
}
