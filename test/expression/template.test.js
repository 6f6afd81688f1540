import { expect } from 'chai';
import { renderTemplate, templateHoles } from '../../src/expression/index.js';

const scope = { context: { site: '*North*', none: null } };

describe('a template', () => {
  it('fills its holes, and escapes only what it filled in', () => {
    const escape = (text) => text.replaceAll('*', '\\*');
    expect(renderTemplate('**At** ${context.site}', scope, escape)).to.equal('**At** \\*North\\*');
  });

  it('leaves a null or failing hole empty', () => {
    expect(renderTemplate('a${context.none}b${1 / 0}c${1 +}d', scope)).to.equal('abcd');
  });

  it('respects braces and quotes inside a hole', () => {
    expect(renderTemplate("${{'k': '}\\''}.k}!", scope)).to.equal("}'!");
  });

  it('keeps an escaped opening as text', () => {
    expect(renderTemplate('\\${context.site} costs $5 {sic}', scope)).to.equal('${context.site} costs $5 {sic}');
  });

  it('gives nothing when blank, or when a hole is unclosed or empty', () => {
    for (const template of [null, ' ', 'a ${context.site', 'a ${ }'])
      expect(renderTemplate(template, scope)).to.equal(undefined);
  });

  it('lists its holes', () => {
    expect(templateHoles('${ context.a } \\${no} ${1}')).to.deep.equal(['context.a', '1']);
  });
});
