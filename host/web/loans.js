// The blocks of memory that hold a call's arguments for as long as it runs.

import { bytesAt, raw } from './instance.js';

/**
 * @typedef {{address: number, size?: number, layout?: unknown, copyBack?: () => void}} Loan
 * @typedef {Map<unknown, Loan>} Loans By the value that each holds.
 */

/** @type {Loans} Those of the innermost call. */
export let loans = new Map();

/**
 * Zeroed room for `count` elements, and one more that ends a string or a list.
 * @param {number} size
 * @returns {number}
 */
export function allocate(size, count = 0) {
  size *= count + 1;
  const address = size >>> 0 === size && raw.$malloc(size) >>> 0;
  if (!address) throw RangeError(`cannot allocate ${size} bytes`);
  bytesAt(address, size).fill(0);
  return address;
}

/**
 * A value that is passed twice has one block, as it would in C.
 * @param {unknown} value
 * @param {number} size
 * @param {unknown} [layout] What decides its bytes, if the value alone does not.
 */
export function borrow(value, size, count = 0, layout) {
  let loan = loans.get(value);
  if (!loan || loan.layout !== layout)
    loans.set(loan ?? value, (loan = { address: allocate(size, count), size: size * count, layout }));
  return loan;
}

/** @param {number} size */
export const scratch = (size) => borrow({}, size).address;

/**
 * Run `action`, and add what it borrows to `list`.
 * @template Result
 * @param {Loans} list
 * @param {() => Result} action
 */
export function borrowing(list, action) {
  const outer = loans;
  loans = list;
  try {
    return action();
  } finally {
    loans = outer;
  }
}

/** @param {Loans} list */
export const repay = (list) => list.forEach((loan) => raw.$free(loan.address));

/**
 * @template Result
 * @param {() => Result} action Lends the arguments, and calls an export.
 * @param {Loans} list
 */
export function call(action, list = new Map()) {
  try {
    const result = borrowing(list, action);
    list.forEach((loan) => loan.copyBack?.());
    return result;
  } finally {
    repay(list);
  }
}
