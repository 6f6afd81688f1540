import { serve } from './serve.js';

serve({ name: 'anabranch', now: () => Date.now(), examples: true });
