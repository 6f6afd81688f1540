// Pairs of workflows that the rules say mean the same. Both are played with one script, and must look alike throughout.
import { expect } from 'chai';
import fc from 'fast-check';
import { nextDue } from '../../../src/engine/queries.js';
import { checkProperty } from '../../support/property.js';
import { body, laterJoin, marked, scopedWorkflow } from '../../support/random-scopes.js';
import { OUTPUTS, structuredWorkflow } from '../../support/random-workflow.js';
import { all, sketch } from '../../support/sketch.js';
import { Player } from './player.js';
import { candidates, scriptOf } from './script.js';

const task = { type: 'human-task', config: { outputs: OUTPUTS } };
const subflowOf = (drawing) => ({ type: 'subflow', config: { workflow: drawing } });

/**
 * Each side has a workflow, and `name`, which gives what both sides call a node, or a visit to it.
 * `keys` are the context keys that must agree. Play ends early once `mayDiffer` holds for either side's history.
 */
function playAlike(sides, script, keys, mayDiffer = () => false) {
  const players = sides.map(({ workflow }) => new Player(workflow));
  let worlds = players.map((player) => player.start({}));
  const lookOf = ({ read: { state, history } }, side) => ({
    status: state.status,
    open: state.activeBranches.map(({ seq }) => sides[side].name(history[seq], history)).toSorted(),
    incidents: state.incidents.map(({ code }) => code).toSorted(),
    due: nextDue(state),
    values: keys.map((key) => state.context[key] ?? null),
  });

  for (const choice of script) {
    if (worlds.some(({ history }) => mayDiffer(history))) return;
    expect(lookOf(worlds[1], 1), worlds[1].played.join(', ')).to.deep.equal(lookOf(worlds[0], 0));
    const possible = worlds.map((world, side) => {
      const { state, history } = world.read;
      const subjectOf = ({ visit, incident }) => visit ?? state.incidents.find(({ id }) => id === incident)?.subject;
      const nameOf = (move) => {
        const visit = history.find(({ id }) => id !== undefined && id === subjectOf(move));
        return visit ? sides[side].name(visit, history) : '';
      };
      return candidates(players[side], world, choice).toSorted((a, b) => nameOf(a).localeCompare(nameOf(b)));
    });
    if (possible[1][0]?.type === 'migrate') {
      worlds = worlds.with(1, players[1].play(worlds[1], possible[1][0]));
      continue;
    }
    // The two sides may list the incidents of joins in different orders.
    if (possible[0].length === 0 || (possible[0][0].type === 'resolve' && possible[0].length > 1)) return;
    worlds = worlds.map((world, side) => players[side].play(world, possible[side][choice.pick % possible[0].length]));
  }
}

const withoutMark = (nodeId) => nodeId.replace(/^\d_/, '');

describe('two ways to draw one thing', () => {
  it('a for-each step behaves as the same branches wired by hand', () => {
    const size = fc.integer({ min: 2, max: 4 });
    const property = fc.property(size, fc.option(body), laterJoin, scriptOf(), (count, inner, settings, script) => {
      // The joins inside a branch save under other keys, which an item keeps to itself.
      const join = {
        ...settings(count),
        resultKey: 'outcome',
        collect: [{ contextKey: 'ballots', expression: 'branch.vote' }],
      };
      const step = (mark) => (inner ? subflowOf(marked(inner, mark)) : task);
      const indexes = [...Array(count).keys()];
      const forEach = { in: JSON.stringify(indexes), join };
      const listed = sketch('start>v>next>end', { v: { ...step('0_'), forEach } });
      const wired = sketch(`start>s ${indexes.map((i) => `s>${i}_v>j`).join(' ')} j>next>end`, {
        s: all,
        j: { type: 'gateway', join },
        ...Object.fromEntries(indexes.map((i) => [`${i}_v`, step(`${i}_`)])),
      });
      const sides = [
        { workflow: wired, name: ({ nodeId }) => nodeId },
        { workflow: listed, name: ({ nodeId, item }) => (item ? `${item.index}_${withoutMark(nodeId)}` : nodeId) },
      ];
      // An earlier round's vote is cleared unless another step has written that key since. Branches share it; items do not.
      const clearedVote = ({ note, changes }) => note === 'cleared' && changes.some(({ key }) => key === 'vote');
      playAlike(sides, script, ['outcome', 'ballots'], (history) => history.some(clearedVote));
    });
    return checkProperty(property, 150);
  });

  it('a workflow behaves the same by itself, drawn in a subflow, and called', () => {
    const property = fc.property(structuredWorkflow, fc.boolean(), scriptOf(), (workflow, isCalled, script) => {
      const { defaults } = workflow;
      const v = isCalled ? { type: 'subflow', config: { call: workflow.id } } : subflowOf(workflow);
      const outer = sketch('start>v>end', { v }, { defaults, ...(isCalled && { workflows: [workflow] }) });
      const name = ({ nodeId }) => nodeId.replace('v/', '');
      playAlike(
        [
          { workflow, name },
          { workflow: outer, name },
        ],
        script,
        isCalled ? [] : ['result', 'votes', 'vote'],
      );
    });
    return checkProperty(property, 100);
  });

  it('an instance behaves the same however often it is moved to a version with other ids', () => {
    const script = scriptOf('presses', 'events', 'failures', 'additions', 'migrations', 'migrations', 'migrations');
    const property = fc.property(scopedWorkflow, script, (workflow, choices) => {
      const side = { workflow, name: ({ nodeId }) => nodeId };
      playAlike([side, side], choices, ['result', 'votes', 'vote', 'go']);
    });
    return checkProperty(property, 100);
  });
});
