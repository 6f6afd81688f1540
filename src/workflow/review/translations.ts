// Whether each translation can be read, shows the same values as its original, and is there at all.
import { findSyntaxError, keysRead, rootsRead } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { Checker } from '../checks/checker.js';
import type { Problem, Workflow } from '../format.js';
import { clip, findingAbout, Report } from '../report.js';
import type { Dictionary } from '../schema/translations.js';
import { keyIn, lookUp } from '../texts/dictionary.js';
import { replaceTexts, type TextSite, textsOf } from '../texts/sites.js';
import { expressionsIn, textsToTranslate } from '../texts/translate.js';

function valuesRead(site: TextSite): Set<string> {
  const inRoot = (source: string, root: string) => {
    const keys = keysRead(source, root);
    return keys.length > 0 ? keys.map((key) => `${root}.${key}`) : root;
  };
  return new Set(expressionsIn(site).flatMap((source) => rootsRead(source).flatMap((root) => inRoot(source, root))));
}

/** An answer's fingerprint covers the values that the original shows, so a translation may show no others. */
function checkValues(report: Report, tag: string, site: TextSite, translation: string): void {
  const about = { tag, text: clip(site.text) };
  const translated = { ...site, text: translation };
  if (site.syntax === 'template' && !readTemplate(translation)) {
    return report.error('INVALID_TRANSLATION', 'translation.unfinishedHole', about);
  }
  const fault = expressionsIn(translated).map(findSyntaxError).find(Boolean);
  if (fault) return report.error('INVALID_TRANSLATION', 'translation.syntax', { ...about, cause: fault.message });
  const [wanted, found] = [valuesRead(site), valuesRead(translated)];
  const added = [...found].find((value) => !wanted.has(value));
  const lost = [...wanted].find((value) => !found.has(value));
  if (added) report.error('INVALID_TRANSLATION', 'translation.otherValue', { ...about, value: clip(added) });
  else if (lost) report.warning('TRANSLATION_LACKS_VALUE', 'translation.lacksValue', { ...about, value: clip(lost) });
}

export function problemsOfTranslation(tag: string, site: TextSite, translation: string): Problem[] {
  const problems: Problem[] = [];
  checkValues(new Report(problems), tag, site, translation);
  return problems;
}

function checkCoverage({ workflow, whole }: Checker, tag: string, dictionary: Dictionary, sites: readonly TextSite[]) {
  const lacking = textsToTranslate(workflow).filter(({ text, owner }) => lookUp(dictionary, text, owner) === undefined);
  const used = new Set(sites.map(({ text, owner }) => keyIn(dictionary, text, owner)));
  const unused = Object.keys(dictionary).filter((key) => !used.has(key) && lookUp(dictionary, key) !== undefined);
  const missing = [...new Set(lacking.map(({ text }) => text))];
  const some = ([first = '', ...others]: readonly string[]) => ({ tag, text: clip(first), count: others.length + 1 });
  if (missing.length > 0) whole.warning('MISSING_TRANSLATION', 'translation.missing', some(missing));
  if (unused.length > 0) whole.warning('UNUSED_TRANSLATION', 'translation.unused', some(unused));
}

const placeOf = ({ nodeId, edgeId }: Problem) => JSON.stringify([nodeId, edgeId]);
const kindOf = (problem: Problem) => problem.code + placeOf(problem);

/** `check` holds a workflow's expressions and options to its answers. It is run on the workflow in each language. */
export function checkTranslations(workflow: Workflow, check: (workflow: Workflow) => readonly Problem[]): Problem[] {
  const languages = Object.entries(workflow.translations ?? {});
  if (languages.length === 0) return [];
  const sites = textsOf(workflow);
  const inOriginal = new Set(check(workflow).map(kindOf));
  return languages.flatMap(([tag, dictionary]) => {
    const checker = new Checker(workflow);
    for (const site of sites.filter(({ syntax }) => syntax !== 'plain')) {
      const translation = lookUp(dictionary, site.text, site.owner);
      const report = site.node ? checker.node(site.node) : site.edge ? checker.edge(site.edge) : checker.whole;
      if (translation !== undefined) checkValues(report, tag, site, translation);
    }
    const faulty = new Set(checker.problems.filter(({ severity }) => severity === 'error').map(placeOf));
    checkCoverage(checker, tag, dictionary, sites);
    const added = check(replaceTexts(workflow, ({ text, owner }) => lookUp(dictionary, text, owner) ?? text))
      .filter((problem) => !inOriginal.has(kindOf(problem)) && !faulty.has(placeOf(problem)))
      .map((problem) => ({
        ...problem,
        message: findingAbout({}, 'translation.inLanguage', { tag, cause: problem.message }),
      }));
    return [...checker.problems, ...added];
  });
}
