import axe from 'axe-core';
import { expect } from 'chai';
import { describeViolations, WCAG_AA } from './wcag.js';

/** Fails if axe finds a WCAG 2.2 AA violation in `element`, which must be in the document. */
export async function expectAccessible(element) {
  const violations = describeViolations(await axe.run(element, WCAG_AA));
  expect(violations, violations.join('\n')).to.deep.equal([]);
}
