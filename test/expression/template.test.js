import { expect } from 'chai';
import { fillTemplate, templateHoles } from '../../src/expression/index.js';

const scope = { context: { site: '*North*', none: null } };

describe('a template', () => {
  it('fills its holes, and says where the values are', () => {
    expect(fillTemplate('**At** ${context.site}', scope)).to.deep.equal({
      text: '**At** *North*',
      holes: [{ start: 7, end: 14 }],
    });
  });

  it('leaves a null or failing hole empty, and tells the two apart', () => {
    const { text, holes } = fillTemplate('a${context.none}b${1 / 0}c${1 +}d', scope);
    expect(text).to.equal('abcd');
    expect(holes.map(({ failed }) => failed)).to.deep.equal([undefined, true, true]);
  });

  it('respects braces and quotes inside a hole', () => {
    expect(fillTemplate("${{'k': '}\\''}.k}!", scope).text).to.equal("}'!");
  });

  it('keeps an escaped opening as text', () => {
    expect(fillTemplate('\\${context.site} costs $5 {sic}', scope).text).to.equal('${context.site} costs $5 {sic}');
  });

  it('gives nothing when blank, or when a hole is unclosed or empty', () => {
    for (const template of [null, ' ', 'a ${context.site', 'a ${ }'])
      expect(fillTemplate(template, scope)).to.equal(undefined);
  });

  it('lists its holes', () => {
    expect(templateHoles('${ context.a } \\${no} ${1}')).to.deep.equal(['context.a', '1']);
  });
});
