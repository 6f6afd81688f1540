import MarkdownIt from 'markdown-it';
import type { Hole } from '../../expression/index.js';
import { MarkedValues } from './markdown-values.js';

// Without the image rule, an image is a link: nothing is fetched until the reader asks.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image');
const normalizeLink = markdown.normalizeLink.bind(markdown);

markdown.validateLink = (address) => /^(?:https?:\/\/|mailto:|tel:)/i.test(address);
markdown.normalizeLinkText = (text) => text;

export function markdownToHtml(text: string, holes: readonly Hole[] = []): string {
  const values = new MarkedValues(text, holes);
  // The parser validates what this gives, so an address from a value meets the same rule as a written one.
  markdown.normalizeLink = (address) => normalizeLink(values.inAddress(address));
  const tokens = markdown.parse(values.source, {});
  for (const [at, token] of tokens.entries()) {
    // The page has its own first heading.
    if (token.type.startsWith('heading_')) token.tag = token.tag === 'h1' || token.tag === 'h2' ? 'h2' : 'h3';
    // A fence's language would become a class, and nothing here highlights code.
    if (token.type === 'fence') token.info = '';
    // A column's alignment becomes a class, so that a task's text never brings a style of its own.
    const style = token.attrGet('style');
    if (style) token.attrs = [['class', String(style).replace('text-align:', '')]];
    if (token.type === 'inline' && values.isLone(token.content)) tokens[at - 1]?.attrJoin('class', 'lone');
    for (const link of token.children?.filter((child) => child.type === 'link_open') ?? []) {
      const title = link.attrGet('title');
      if (title) link.attrSet('title', values.inText(String(title)));
      link.attrSet('target', '_blank');
      link.attrSet('rel', 'noopener noreferrer'); // Not translated
    }
  }
  return values.inHtml(markdown.renderer.render(tokens, markdown.options, {}));
}
