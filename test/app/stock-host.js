// The runner loads this before each test file of this folder, so that an element which is mounted alone has a context.
import { hostInDocument } from '../../src/app/stock-app.js';

hostInDocument();
