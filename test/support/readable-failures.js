// The runner hangs, and reports nothing, when a failed assertion holds a value that cannot be cloned, such as an element.
import { util } from 'chai';

afterEach(function () {
  const error = this.currentTest.err;
  try {
    structuredClone([error?.actual, error?.expected]);
  } catch {
    Object.assign(error, { actual: util.inspect(error.actual), expected: util.inspect(error.expected) });
  }
});
