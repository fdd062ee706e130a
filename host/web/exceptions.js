// Exceptions between C++ and JavaScript.  runtime/c++/javascript/boundary.cc is
// the other side.

import { raw, readString } from './instance.js';
import { lendString } from './arguments.js';
import { call } from './loans.js';
import { Exit } from './process.js';

/** @type {unknown} What JavaScript last threw into C++. */
let sentError;

let sentCount = 0;

/** @type {unknown} */
let leavingError;

/**
 * An exception has reached an export, and is about to be destroyed.
 * @param {number} type
 * @param {number} message
 * @param {number} number Which of JavaScript's it stands for, or 0.
 */
export function describe_exception(type, message, number) {
  leavingError = number && number === sentCount
    ? sentError
    : Object.assign(Error(readString(message) ?? 'C++ exception'), { name: readString(type) });
}

export function raise_exception() {
  throw leavingError;
}

/**
 * Have what `action` throws go on as a C++ exception, so that destructors run.
 * An exit, a trap and a longjmp run none.
 * @param {Function} action
 * @returns {(...values: unknown[]) => unknown}
 */
export const throwingCxx = (action) => (...values) => {
  try {
    return action(...values);
  } catch (error) {
    if ([Exit, WebAssembly.RuntimeError, Object(WebAssembly).Exception].some((Kind) => error instanceof Kind))
      throw error;
    sentError = error;
    sentCount = (sentCount % 2 ** 30) + 1;
    return call(() => raw.$throw(lendString(String(Object(error).message ?? error)), sentCount));
  }
};
