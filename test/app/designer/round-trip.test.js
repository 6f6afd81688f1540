import { expect } from 'chai';
import fc from 'fast-check';
import { html } from 'lit';
import { deleting } from '../../../src/app/designer/selection-edits.js';
import '../../../src/app/designer/editor.js';
import { SelectEvent } from '../../../src/app/designer/events.js';
import { selectEdge, selectNodes } from '../../../src/app/designer/selection.js';
import { everyStep } from '../../../src/app/diagram/every-step.js';
import { wholeOf } from '../../../src/app/diagram/levels.js';
import { allEdges, allNodes } from '../../../src/workflow/subflows.js';
import inferred from '../../scenarios/inferred.json' with { type: 'json' };
import joins from '../../scenarios/joins.json' with { type: 'json' };
import { checkProperty } from '../../support/property.js';
import { scopedWorkflow } from '../../support/random-scopes.js';
import { all, mount } from '../screen.js';
import { VOTE } from './sketch.js';

describe('a round trip through the designer', () => {
  const marked = (item) => ({ ...item, 'x-note': { kept: [item.id] } });

  it('shows every step and path of random workflows with lists, groups and calls, and changes nothing', async () => {
    const editor = await mount(html`<ab-editor .initial=${VOTE}></ab-editor>`);
    const properties = editor.renderRoot.querySelector('ab-properties');
    const property = fc.asyncProperty(scopedWorkflow, async (workflow) => {
      editor.initial = workflow;
      await editor.updateComplete;
      const special = [
        ...allNodes(workflow).flatMap(({ id, type, forEach }) =>
          forEach || type === 'subflow' ? selectNodes(id) : [],
        ),
        ...allEdges(workflow).flatMap(({ id, on }) => (on ? selectEdge(id) : [])),
      ];
      for (const selection of special) {
        properties.dispatchEvent(new SelectEvent(selection));
        await editor.updateComplete;
        await properties.updateComplete;
        expect(properties.renderRoot.querySelector('h2').textContent).not.to.equal('Workflow');
      }
      expect(editor.workflow).to.equal(workflow);
      expect(wholeOf({ ...everyStep(workflow) })).to.deep.equal(workflow);
    });
    await checkProperty(property, 10);
  });

  for (const [file, scenarios] of Object.entries({ inferred, joins })) {
    it(`changes nothing in any workflow of scenarios/${file}.json, unknown members included`, async () => {
      const editor = await mount(html`<ab-editor .initial=${VOTE}></ab-editor>`);
      const [task] = all('ab-palette', editor).flatMap((palette) => all('button', palette));
      const distinct = new Map(
        scenarios.map(({ workflow }) => [JSON.stringify([workflow.nodes, workflow.edges]), workflow]),
      );
      for (const workflow of distinct.values()) {
        const given = { ...marked(workflow), nodes: workflow.nodes.map(marked), edges: workflow.edges.map(marked) };
        editor.initial = structuredClone(given);
        await editor.updateComplete;
        // Showing a node's properties must write nothing, and a step that is added and deleted must leave no trace.
        const properties = editor.renderRoot.querySelector('ab-properties');
        for (const { id } of given.nodes) {
          properties.dispatchEvent(new SelectEvent(selectNodes(id)));
          await editor.updateComplete;
          await properties.updateComplete;
        }
        properties.dispatchEvent(new SelectEvent(selectEdge(given.edges[0].id)));
        task.click();
        expect(editor.workflow.nodes.length, workflow.name).to.equal(given.nodes.length + 1);
        editor.apply(deleting(editor.workflow, selectNodes(editor.workflow.nodes.at(-1).id)));
        expect(JSON.stringify(editor.workflow), workflow.name).to.equal(JSON.stringify(given));
      }
    });
  }
});
