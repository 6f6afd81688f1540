import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/editor.js';
import { followedUp } from '../../../src/app/designer/edits/follow-up.js';
import { updateConfig } from '../../../src/app/designer/edits/members.js';
import { withoutSpareTranslations, withTranslation } from '../../../src/app/designer/translations/edits.js';
import { validateWorkflow } from '../../../src/workflow/validate.js';
import { expectAccessible } from '../../support/accessible.js';
import { waitFor } from '../../support/wait-for.js';
import { BODY, siteCheck, TITLE } from '../../texts/sample.js';
import { all, mount, press, sees } from '../screen.js';

const edited = (workflow, id, config) => followedUp(workflow, updateConfig(workflow, id, config));
const INSTRUCTIONS = 'Read what was found.';

describe('translations, as their originals are edited', () => {
  it('go out of date, key by key, and count again when the words are put back', () => {
    const reworded = ['Read what was found', 'Read it all'].reduce(
      (workflow, description) => edited(workflow, 'approve', { description }),
      siteCheck(),
    );
    expect(reworded.translations.es['Read it all']).to.eql({ text: 'Lea lo encontrado.', was: INSTRUCTIONS });
    expect(edited(reworded, 'approve', { description: INSTRUCTIONS }).translations).to.eql(siteCheck().translations);
  });

  it('outlast a text that is cleared, until the draft is published', () => {
    const cleared = edited(siteCheck(), 'approve', { description: '' });
    expect(validateWorkflow(cleared).map(({ code }) => code)).to.not.include('UNUSED_TRANSLATION');
    expect(edited(cleared, 'approve', { description: INSTRUCTIONS }).translations).to.eql(siteCheck().translations);
    expect(withoutSpareTranslations(cleared).translations.es).to.not.have.property(INSTRUCTIONS);
  });

  it('stay for a text that another place still has', () => {
    expect(edited(siteCheck(), 'check', { description: 'Look' }).translations).to.eql(siteCheck().translations);
  });

  it('follow an answer’s new name, and stay current', () => {
    const renamed = (text) => text.replace('context.site', 'context.place');
    const { es } = edited(siteCheck(), 'check', { title: renamed(TITLE), body: renamed(BODY) }).translations;
    expect(es[renamed(TITLE)]).to.equal("'Revisar ' += context.place");
    expect(es[renamed(BODY)]).to.equal('Recorra **${context.place}** (SC-12).');
  });

  it('show an option by its translated label', () => {
    const titled = edited(siteCheck(), 'approve', { title: "'Found ' += context.state" });
    const { title } = titled.nodes[2].config;
    const translated = followedUp(titled, withTranslation(titled, 'es', title, "'Estado ' += context.state"));
    expect(translated.translations.es[title]).to.include("? 'Segura' :").and.to.not.include('Safe');
  });
});

describe('translating in the designer', () => {
  const open = (workflow) => mount(html`<ab-editor style="height: 700px" .initial=${workflow}></ab-editor>`);

  async function type(original, text) {
    const area = await waitFor(
      () => all('textarea').find(({ labels }) => labels[0]?.textContent === original),
      original,
    );
    area.value = text;
    area.dispatchEvent(new Event('input'));
  }

  it('adds a language, takes a title as words with holes, and says what is wrong or missing', async () => {
    const { translations: _, ...plain } = siteCheck();
    const editor = await open(plain);
    (await waitFor(() => all('summary').find(({ textContent }) => textContent === 'Languages'))).click();
    const select = await waitFor(() => all('select#adding')[0]);
    select.value = 'de';
    select.dispatchEvent(new Event('change'));
    await press('Translate into German');
    await sees('16 texts are missing');
    await type('Check ${context.site}', '${context.ort} prüfen');
    await sees('shows context.ort, and the original does not');
    await type('Check ${context.site}', '${context.site} prüfen');
    await sees('15 texts are missing');
    expect(editor.workflow.translations).to.eql({ de: { [TITLE]: "context.site += ' prüfen'" } });
    await expectAccessible(editor);
  });

  it('marks a translation as out of date until it is confirmed', async () => {
    const editor = await open(edited(siteCheck(), 'approve', { description: 'Read it all.' }));
    await press('Translate into Spanish');
    await sees(`It was made for “${INSTRUCTIONS}”.`);
    await press('It is still right');
    await sees('All translated');
    expect(editor.workflow.translations.es['Read it all.']).to.equal('Lea lo encontrado.');
  });
});
