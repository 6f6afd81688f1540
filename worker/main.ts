import { serve } from './host/serve.js';

serve({ name: 'anabranch', now: () => Date.now(), examples: true });
