// Runs before the first paint. Preferences live in IndexedDB, which answers too late for that,
// so the page leaves a note of the theme where it can be read at once.
document.documentElement.dataset.theme = localStorage.getItem('anabranch-theme') ?? 'system';
