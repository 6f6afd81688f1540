import { expect } from 'chai';
import { wordProblem } from '../../src/messages/word-problem.js';
import { FileError } from '../../src/snapshot/file-error.js';

/** Expects `read` to refuse a file. Further expectations are about the error's `code` and its English `message`. */
export function expectRefusal(read) {
  try {
    read();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return expect({ code: error.code, message: wordProblem(error.fact) });
  }
  return expect.fail('The file was not refused.');
}
