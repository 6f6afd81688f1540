import { expect } from 'chai';
import { describeChanges } from '../../../src/app/designer/changes.js';
import { reorderEdge } from '../../../src/app/designer/edits/edges.js';
import { alone, insertOnEdge } from '../../../src/app/designer/edits/fragment.js';
import { updateConfig, updateEdge, updateNode } from '../../../src/app/designer/edits/members.js';
import { remove } from '../../../src/app/designer/edits/nodes.js';
import { placeAll } from '../../../src/app/designer/edits/place.js';
import { selectNodes } from '../../../src/app/designer/selection.js';
import { newStep, nodeOf, VOTE } from './sketch.js';

const told = (after, before = VOTE) =>
  describeChanges(before, after).map(({ kind, subject, details }) => [`${kind} ${subject}`, ...details].join('; '));

describe('what changed between two versions', () => {
  it('is nothing for another version number, or null in place of an absent member', () => {
    expect(told({ ...VOTE, version: 7, description: null })).to.deep.equal([]);
  });

  it('names what was added, and the path that now leads to it', () => {
    expect(told(insertOnEdge(VOTE, 'join>end', alone(newStep('task'))).workflow)).to.deep.equal([
      'added Task “Task”',
      'changed Path from “join” to “Task”; It used to lead to “end”',
      'added Path from “Task” to “end”',
    ]);
  });

  it('says what losing a voter does to the vote', () => {
    expect(told(remove(VOTE, selectNodes('c')))).to.include.members([
      'removed Task “c”',
      'changed Join “join”; Join: 2 of 2 say yes within 2 days (was: 2 of 3 say yes within 2 days)',
    ]);
  });

  it('gives old and new values', () => {
    const after = updateNode(updateConfig(VOTE, 'a', { assignee: 'Chair', timeout: 'PT36H' }), 'a', {
      name: 'Chair votes',
    });
    expect(told(after)).to.deep.equal([
      'changed Task “Chair votes”; Name: “Chair votes” (was: “a”); Person: “Chair” (was: none); Time limit: 1 day 12 hours (was: none)',
    ]);
    expect(told(updateEdge(VOTE, 'parallel>a', { condition: 'context.big' }))).to.include(
      'changed Path from “parallel” to “a”; Taken if “big” is yes (was: always)',
    );
  });

  it('uses the words of the controls, and shows no code', () => {
    const config = { description: 'Read it.', due: 'PT30M', title: "'A' += context.x", assignee: 'context.owner' };
    expect(told(updateConfig(VOTE, 'a', config))).to.deep.equal([
      'changed Task “a”; Instructions: “Read it.” (was: none); Due: 30 minutes (was: none); Title in the inbox changed; Person changed',
    ]);
  });

  it('names the fields of a form', () => {
    const outputs = [
      { ...nodeOf(VOTE, 'a').config.outputs[0], required: false },
      { name: 'why', label: 'Reason' },
    ];
    expect(told(updateConfig(VOTE, 'a', { outputs }))).to.deep.equal([
      'changed Task “a”; Field “agree” changed; Field “Reason” added',
    ]);
  });

  it('misses no change of order, of the drawing, or of a member that it does not know', () => {
    expect(told(reorderEdge(VOTE, 'parallel>b', -1))).to.deep.equal([
      'changed Split “parallel”; Its paths are tried in another order',
    ]);
    expect(told(updateNode(VOTE, 'a', { join: { kind: 'immediate' } }))).to.deep.equal([
      'changed Task “a”; Where paths meet changed',
    ]);
    expect(told(placeAll(VOTE))).to.deep.equal(['changed The drawing; Steps were moved']);
    expect(told({ ...VOTE, owner: { team: 'A' } })).to.deep.equal(['changed The workflow; Owner changed']);
  });
});
