// Leads from a plain address, such as the extension's links, to the same page under the private
// path; see private_path.py. Unlike a cookie, local storage belongs to one port alone.
{
  const { home } = document.documentElement.dataset;
  if (home) localStorage.setItem("home", home);
  const known = "leadHome" in document.currentScript.dataset && localStorage.getItem("home");
  if (known) location.replace(known + location.pathname + location.search + location.hash);
}
