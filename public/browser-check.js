// Tells a browser that is too old for the app so. It is written for the oldest of them, and runs before the app's own
// code, which they may fail even to read. Each feature here is the last to have come to one of the three engines.
(function () {
  function isRecent() {
    return (
      CSS.supports('color', 'light-dark(white, black)') &&
      'showPopover' in HTMLElement.prototype &&
      'checkVisibility' in Element.prototype &&
      'canParse' in URL &&
      'Segmenter' in Intl &&
      'groupBy' in Object &&
      (!navigator.storage || 'estimate' in navigator.storage)
    );
  }

  if (window.CSS && isRecent()) return;
  document.documentElement.setAttribute('data-too-old', '');
  document.addEventListener('DOMContentLoaded', function () {
    document.getElementById('too-old').removeAttribute('hidden');
  });
})();
