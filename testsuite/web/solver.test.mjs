import load from './solver.mjs';
import { equal, throws } from './check.mjs';

let printed = '';
const fortran = await load({ stdout: (text) => (printed += text) });

export default {
  'it solves a linear system'() {
    const [b, isSingular] = [new Float64Array([7, 4, 14]), [true]];
    fortran.solve(3, new Float64Array([0, 1, 1, 2, 0, 2, 1, 1, 3]), b, isSingular);
    equal([[...b], isSingular], [[1, 2, 3], [false]]);
    fortran.solve(2, [1, 2, 2, 4], [1, 1], isSingular);
    equal(isSingular, [true]);
  },

  'procedures, derived types, text and fixed shapes cross'() {
    equal(fortran.riseOf((x) => x * x, { low: 1, high: 3 }), 8);
    fortran.greet('é', 2);
    equal([printed, fortran.total([1, 2, 3, 4])], ['Hello, é\n', 10]);
    throws(() => fortran.total([1]), TypeError);
    const unknown = { name: 'y' };
    fortran.prime(unknown);
    equal(unknown, { name: 'y\'' });
    equal(Object.keys(fortran).filter((name) => name[0] !== '$').sort(), ['greet', 'prime', 'riseOf', 'solve', 'total']);
  },
};
