import { expect } from 'chai';
import { pickLanguage, pickLocale } from '../../src/app/languages/languages.js';
import { formatList, setLanguage, unmarked } from '../../src/messages/language.js';
import { rich, t, texts } from '../../src/messages/t.js';

const TASKS = '{count, plural, one {# task} other {# tasks}}';

function speak(tag, locale, translations = {}) {
  const direction = tag === 'ar' ? 'rtl' : 'ltr';
  setLanguage({ tag, direction, locale, translations: new Map(Object.entries(translations)), isShown: true });
}

describe('a message', () => {
  afterEach(() => setLanguage());

  it('takes named values, and never reads a value as a message', () => {
    expect(t('{by} started {name}.', { by: '{name}', name: '<b>#' })).to.equal('{name} started <b>#.');
  });

  it('keeps braces and signs that begin no placeholder', () => {
    expect(t('Put { } around #{id}, as in ${context.a} > 1.', { id: 7 })).to.equal(
      'Put { } around #7, as in ${context.a} > 1.',
    );
  });

  it('has all six plural forms in Arabic', () => {
    speak('ar', 'ar-u-nu-latn', {
      [TASKS]: '{count, plural, zero {z} one {o} two {t} few {f#} many {m#} other {x#}}',
    });
    expect([0, 1, 2, 3, 11, 100].map((count) => t(TASKS, { count }))).to.eql(['z', 'o', 't', 'f3', 'm11', 'x100']);
  });

  it('falls back to English, with English plurals and the region’s numbers', () => {
    speak('de', 'de-DE');
    expect([1, 1200].map((count) => t(TASKS, { count }))).to.eql(['1 task', '1.200 tasks']);
    expect(t('Line {line}', { line: 1200 })).to.equal('Line 1200');
  });

  it('chooses an exact count or a case, one inside the other', () => {
    const message = '{n, plural, =0 {None} other {{by, select, undefined {#} other {# by {by}}}}}';
    expect([{ n: 0 }, { n: 2 }, { n: 2, by: 'Ann' }].map((values) => t(message, values))).to.eql([
      'None',
      '2',
      '2 by Ann',
    ]);
  });

  it('lets a translation move its elements', () => {
    speak('de', 'de', { 'Open <a>{name}</a>': '<a>{name}</a> öffnen' });
    expect(rich('Open <a>{name}</a>', { name: 'X', a: (link) => ({ link }) })).to.eql([{ link: ['X'] }, ' öffnen']);
  });

  it('hides its note, and follows the language from a table', () => {
    const table = texts({ open: 'Open ## a state' });
    expect(table.open).to.equal('Open');
    speak('es', 'es', { 'Open ## a state': 'Abierta', Open: 'Abrir' });
    expect({ ...table }).to.eql({ open: 'Abierta' });
  });

  it('keeps the direction of a value that runs the other way, on a page but not in the library', () => {
    const name = 'افحص (SC-12) الآن';
    expect(t('Do {name}.', { name })).to.equal(`Do ${name}.`);
    speak('en', 'en');
    expect(t('Do {name}.', { name })).to.equal(`Do \u2068${name}\u2069.`);
    expect(t('Do {name}.', { name: 'it' })).to.equal('Do it.');
    speak('ar', 'ar');
    expect(formatList(['Ann', 'علي'])).to.include('\u2068Ann\u2069');
    expect(unmarked(t('Do {name}.', { name }))).to.equal(`Do ${name}.`);
  });
});

describe('the page’s language', () => {
  for (const [chosen, browser, tag, locale] of [
    [undefined, ['es-MX', 'en'], 'es', 'es-MX'],
    [undefined, ['ca-ES', 'es'], 'es', 'es-ES'],
    [undefined, ['fr-FR'], 'en', 'fr-FR'],
    ['en', ['de-DE'], 'en', 'en-DE'],
    ['ar', ['en-US'], 'ar', 'ar-US'],
    ['xx', ['de'], 'de', 'de'],
    [undefined, ['en-US@posix'], 'en', 'en-US'],
    [undefined, ['C'], 'en', 'en'],
    [undefined, ['C', 'de-AT'], 'de', 'de-AT'],
  ]) {
    it(`is ${String(locale)} with ${String(chosen)} chosen in a browser set to ${String(browser)}`, () => {
      expect(pickLanguage(chosen, browser).tag).to.equal(tag);
      expect(pickLocale(tag, browser)).to.equal(locale);
    });
  }
});
