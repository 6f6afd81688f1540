import { serve } from './serve.js';

serve({ name: 'anabranch', examples: true });
