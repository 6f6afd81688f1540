import { expect } from 'chai';
import names from '../../public/examples.json' with { type: 'json' };
import { explore } from '../../src/engine/explore/explore.js';
import { compileWorkflow } from '../../src/workflow/compile.js';

describe('the examples', () => {
  for (const name of names) {
    it(`${name} has no warning, and no order of events leaves it stuck`, async () => {
      const { graph, problems } = compileWorkflow(await (await fetch(`/examples/${name}`)).json());
      expect(problems).to.deep.equal([]);
      expect(explore(graph)).to.deep.include({ finding: undefined, untried: [] });
    });
  }
});
