/** The half of Global Privacy Control that a page's scripts read. The other half is a header. */
Object.defineProperty(Navigator.prototype, "globalPrivacyControl", {
  get: () => true,
  configurable: true,
  enumerable: true,
});
