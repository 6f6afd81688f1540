export { writeLiteral, writePath } from '../../../../workflow/source.js';
