import { expect } from 'chai';
import names from '../../public/examples.json' with { type: 'json' };
import { explore } from '../../src/engine/explore/explore.js';
import { compileWorkflow } from '../../src/workflow/compile.js';

describe('the examples', () => {
  for (const name of names) {
    it(`${name} has no warning, and no order of events leaves it stuck`, async () => {
      const { graph, problems } = compileWorkflow(await (await fetch(`/examples/${name}`)).json());
      expect(problems).to.deep.equal([]);
      const { finding, untried } = explore(graph);
      expect(finding).to.equal(undefined);
      // These calculate with a list, of members or of failures, so only sample lists are tried.
      const calculates = ['board-vote.json', 'site-inspection.json'].includes(name);
      expect(untried.map(({ kind }) => kind)).to.deep.equal(calculates ? ['values'] : []);
    });
  }
});
