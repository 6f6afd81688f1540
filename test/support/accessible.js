import axe from 'axe-core';
import { expect } from 'chai';
import { findPrintedObjects } from './printed-objects.js';
import { describeViolations, WCAG_AA } from './wcag.js';

/** Fails if axe finds a WCAG 2.2 AA violation in `element`, which must be in the document, or if it prints an object. */
export async function expectAccessible(element) {
  const violations = [...describeViolations(await axe.run(element, WCAG_AA)), ...findPrintedObjects(element)];
  expect(violations, violations.join('\n')).to.deep.equal([]);
}
