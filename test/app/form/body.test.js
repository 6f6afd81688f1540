import { expect } from 'chai';
import { markdownToHtml } from '../../../src/app/form/markdown-to-html.js';
import { fillTemplate } from '../../../src/expression/index.js';

function draw(body, v) {
  const { text, holes } = fillTemplate(body, { v });
  return new DOMParser().parseFromString(markdownToHtml(text, holes), 'text/html').body;
}

const addressIn = (body, value) => draw(body, value).querySelector('a')?.getAttribute('href');

describe('a value in a task’s body', () => {
  const places = {
    p: '${v}',
    strong: '**${v}**',
    h2: '# ${v}',
    li: '- ${v}',
    code: '`${v}`',
    'pre code': '```${v}\n${v}\n```',
    td: '| a | b |\n|---|---|\n| ${v} | 2 |',
    'blockquote p': '> ${v}',
    a: '[${v}](https://example.org "${v}")',
  };
  const values = [
    -18.5,
    'AB-12_3.x',
    'a | b\n\n# c',
    '``` ` *x* \\',
    '<b>"&amp;$&',
    '](https://evil.example) [',
    '    1. x',
  ];

  for (const [selector, body] of Object.entries(places)) {
    it(`is shown as it is in ${JSON.stringify(body)}`, () => {
      const shape = (drawn) => [...drawn.querySelectorAll('*')].map(({ localName }) => localName);
      for (const value of values) {
        const drawn = draw(body, value);
        expect(drawn.querySelector(selector).textContent.replace(/\n$/, '')).to.equal(String(value));
        expect(shape(drawn)).to.deep.equal(shape(draw(body, 'plain')));
      }
    });
  }

  it('can be the address of a link', () => {
    const url = 'https://example.org/a_(b)?c=1&d=%20#e';
    for (const body of ['<${v}>', '[map](${v})', '[map](<${v}>)', '[map][1]\n\n[1]: ${v}']) {
      expect(addressIn(body, url), body).to.equal(url);
    }
    expect(draw('<${v}>', url).textContent.trim()).to.equal(url);
    expect(addressIn('<${v}>', 'a_b@example.org')).to.equal('mailto:a_b@example.org');
  });

  it('stays one part of an address that it is put into', () => {
    expect(addressIn('<https://example.org/${v}?q=${v}>', 'a/b &c#5%')).to.equal(
      'https://example.org/a/b%20%26c%235%25?q=a%2Fb%20%26c%235%25',
    );
    expect(addressIn('[call](tel:${v})', '+4712345')).to.equal('tel:+4712345');
  });

  it('makes no link that would be refused if it were written', () => {
    expect(addressIn('[x](${v}) <${v}>', 'javascript:alert(1)')).to.equal(undefined);
  });

  it('is marked where it could not be worked out, and not where it is blank', () => {
    const drawn = draw('${v} ${1 / 0} [x](https://example.org/${1 / 0})', null);
    expect([...drawn.querySelectorAll('mark, a')].map(({ textContent }) => textContent)).to.deep.equal([
      'This value could not be worked out.',
      'This value could not be worked out.',
    ]);
  });

  it('leaves the whole body as plain text if a file has its places muddled', () => {
    const holes = [
      { start: 5, end: 0 },
      { start: 5, end: 5 },
    ];
    expect(markdownToHtml('**a**', holes).trim()).to.equal('<p class="lone"><bdi>**a**</bdi></p>');
  });

  it('still shows from an entry that stored it with escapes', () => {
    expect(markdownToHtml(String.raw`**\[a\]\(b\)**`).trim()).to.equal('<p><strong>[a](b)</strong></p>');
  });
});
