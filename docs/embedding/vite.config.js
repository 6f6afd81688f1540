import { VitePWA } from 'vite-plugin-pwa';

// The elements register no service worker. This one is the page's own, and keeps every built file for use offline.
export default { plugins: [VitePWA({ registerType: 'autoUpdate', manifest: false })] };
