// A classic script, for the page at an old address: go to the new one, with the link's state and section.
const link = /** @type {HTMLAnchorElement} */ (document.querySelector("main a"));
link.search = location.search;
link.hash = location.hash;
location.replace(link.href);
