import { expect } from 'chai';
import { address, navigate, setQuery } from '../../../src/app/router.js';
import { nextEvent } from '../../support/wait-for.js';

describe('a change of the open screen’s query', () => {
  beforeEach(() => navigate('#/summary?from=1'));

  it('keeps the rest of the query', () => {
    setQuery({ to: '2' });
    expect(location.hash).to.equal('#/summary?from=1&to=2');
  });

  it('does not undo a link that has just been followed', async () => {
    const followed = nextEvent(window, 'hashchange');
    location.hash = '#/instances';
    setQuery({ to: '2' });
    await followed;
    expect([location.hash, address.value.segments]).to.deep.equal(['#/instances', ['instances']]);
  });
});
