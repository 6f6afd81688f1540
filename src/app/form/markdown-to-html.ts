import MarkdownIt from 'markdown-it';

// Without the image rule, an image is a link: nothing is fetched until the reader asks.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable('image');

markdown.validateLink = (address) => /^(?:https?:\/\/|mailto:|tel:)/i.test(address);

markdown.core.ruler.push('fit_the_page', ({ tokens }) => {
  for (const token of tokens) {
    // The page has its own first heading.
    if (token.type.startsWith('heading_')) token.tag = token.tag === 'h1' || token.tag === 'h2' ? 'h2' : 'h3';
    // A column's alignment becomes a class, so that a task's text never brings a style of its own.
    const style = token.attrGet('style');
    if (style) token.attrs = [['class', String(style).replace('text-align:', '')]];
    for (const link of token.children?.filter((child) => child.type === 'link_open') ?? []) {
      link.attrSet('target', '_blank');
      link.attrSet('rel', 'noopener noreferrer');
    }
  }
});

export function markdownToHtml(text: string): string {
  return markdown.render(text);
}
