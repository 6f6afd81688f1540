import { withHostActions } from './host-actions.js';
import { serve } from './serve.js';

// The built worker lies in assets/, and the host's module beside index.html.
const actionsModule = new URL('../actions.js', location.href).href;

serve({ ...withHostActions('anabranch', actionsModule), examples: true });
