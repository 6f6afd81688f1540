import { expect } from 'chai';
import { fact } from '../../src/messages/fact.js';
import { word } from '../../src/messages/word.js';

describe('wording a message', () => {
  it('words a fact, and the facts inside it', () => {
    const cause = fact('error.failed', { step: 'Send', cause: undefined });
    expect(cause).to.deep.equal({ code: 'error.failed', params: { step: 'Send' } });
    expect(word(fact('closed.failed', { cause }))).to.equal('The instance failed. “Send” failed.');
  });

  it('leaves a sentence that an earlier version stored as it is', () => {
    expect(word('“Vote” timed out.')).to.equal('“Vote” timed out.');
  });

  it('shows a fact that it cannot word as it is', () => {
    expect(word({ code: 'note.fromTheFuture', params: { step: 'A' } })).to.equal('note.fromTheFuture {"step":"A"}');
    expect(word({ code: 'note.cleared', params: { steps: 3 } })).to.equal('note.cleared {"steps":3}');
    expect(word({ code: 'constructor' })).to.equal('constructor {}');
  });
});
