import { expect } from 'chai';
import '../../../../src/app/designer/properties/properties-panel.js';
import { followedUp } from '../../../../src/app/designer/edits/follow-up.js';
import { NOTHING, selectEdge, selectNodes } from '../../../../src/app/designer/selection.js';
import { begin, record, select, undo } from '../../../../src/app/designer/undo.js';
import { validateDesign } from '../../../../src/workflow/validate.js';
import { edge } from '../../../support/nodes.js';

const CONTROLS = 'input, select, textarea, button, ab-expression-input';
const tidy = (text) => text.trim().replaceAll(/\s+/g, ' ');

function nameOf(control) {
  if (control.localName === 'ab-expression-input') return control.label;
  return tidy(control.getAttribute('aria-label') ?? control.labels[0]?.textContent ?? control.textContent);
}

/** The panel as the designer mounts it, with undo and live problems, driven by its controls' names. */
class Panel {
  element = document.createElement('ab-properties');

  async open(workflow) {
    this.timeline = begin(workflow);
    this.element.style.cssText = 'width: 22rem; background: var(--surface); color: var(--text)';
    this.element.addEventListener('workflow-edit', ({ edit }) =>
      this.#show(record(this.timeline, { ...edit, workflow: followedUp(this.timeline.workflow, edit.workflow) })),
    );
    this.element.addEventListener('workflow-select', ({ selection }) => this.#show(select(this.timeline, selection)));
    const shown = this.#show(this.timeline);
    document.body.append(this.element);
    await shown;
    return this;
  }

  #show(timeline) {
    this.timeline = timeline;
    const { workflow, selection } = timeline;
    Object.assign(this.element, { workflow, selection, problems: validateDesign(workflow) });
    return this.settled();
  }

  async settled() {
    await this.element.updateComplete;
    await Promise.all(
      [...this.root.querySelectorAll('ab-expression-input, ab-form')].map((child) => child.updateComplete),
    );
  }

  get root() {
    return this.element.shadowRoot;
  }

  get text() {
    return tidy(this.root.textContent);
  }

  get focused() {
    return nameOf(this.root.activeElement);
  }

  get errors() {
    return validateDesign(this.timeline.workflow)
      .filter(({ severity }) => severity === 'error')
      .map(({ code }) => code);
  }

  node = (id) => this.timeline.workflow.nodes.find((node) => node.id === id);
  edge = (id) => this.timeline.workflow.edges.find((edge) => edge.id === id);
  showNode = (id) => this.#show(select(this.timeline, selectNodes(id)));
  showEdge = (id) => this.#show(select(this.timeline, selectEdge(id)));
  showWorkflow = () => this.#show(select(this.timeline, NOTHING));
  undo = () => this.#show(undo(this.timeline));

  unfold() {
    for (const details of this.root.querySelectorAll('details')) details.open = true;
  }

  /** `within` is the caption of the setting to look in, where a name occurs more than once. */
  control(name, within) {
    this.unfold();
    const scope = within
      ? [...this.root.querySelectorAll('.modal .caption')]
          .find((caption) => caption.textContent === within)
          .closest('.field')
      : this.root;
    const all = [...scope.querySelectorAll(CONTROLS)];
    const found = all.filter((control) =>
      name instanceof RegExp ? name.test(nameOf(control)) : nameOf(control) === name,
    );
    expect(found.length, `${name} among ${all.map(nameOf).join(' | ')}`).to.equal(1);
    return found[0].shadowRoot?.querySelector('textarea') ?? found[0];
  }

  /** Replaces the text one key at a time. */
  async type(name, text, within) {
    const control = this.control(name, within);
    control.focus();
    control.select();
    for (const key of text === '' ? [''] : text) {
      control.setRangeText(key, control.selectionStart, control.selectionEnd, 'end');
      control.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
      await this.settled();
      expect(control.isConnected, `${name} stays while it is typed in`).to.equal(true);
    }
  }

  async paste(name, text) {
    const control = this.control(name);
    control.value = text;
    control.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
    await this.settled();
  }

  async choose(name, label, within) {
    const control = this.control(name, within);
    const labels = [...control.options].map(({ text }) => text);
    expect(labels).to.include(label);
    control.focus();
    control.selectedIndex = labels.indexOf(label);
    control.dispatchEvent(new Event('change', { bubbles: true }));
    await this.settled();
  }

  chosen = (name, within) => this.control(name, within).selectedOptions[0].text;

  async press(name, within) {
    const control = this.control(name, within);
    control.focus();
    control.click();
    await this.settled();
  }
}

export function usePanel() {
  let panel;
  afterEach(() => panel?.element.remove());
  return (workflow) => {
    panel?.element.remove();
    panel = new Panel();
    return panel.open(workflow);
  };
}

/** Three tasks in parallel and a choice after their join, as the canvas leaves them: drawn, but with nothing set. */
export function drawing() {
  const voters = ['a', 'b', 'c'];
  return {
    id: 'vote',
    name: 'Vote',
    nodes: [
      {
        id: 'start',
        type: 'start',
        name: 'Start',
        split: 'all',
        config: { inputs: [{ name: 'amount', label: 'Amount', type: 'number' }] },
      },
      ...voters.map((id) => ({
        id,
        type: 'human-task',
        name: `Voter ${id}`,
        config: { description: '', outputs: [] },
      })),
      { id: 'count', type: 'gateway', name: 'Count', split: 'first', join: { kind: 'wait_all' } },
      { id: 'passed', type: 'end', name: 'Passed' },
      { id: 'fell', type: 'end', name: 'Fell' },
    ],
    edges: [
      ...voters.flatMap((id) => [edge('start', id), edge(id, 'count')]),
      edge('count', 'passed'),
      edge('count', 'fell', { isDefault: true, priority: 1 }),
    ],
  };
}
