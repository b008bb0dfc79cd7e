// Keeps the page where it was when a form is sent, and shows that long work is under way.
// Pages work without this script.
{
  const PATIENCE = 400; // milliseconds before the wait is shown
  const messagesHeight = () => document.querySelector(".messages").offsetHeight;
  const lastDownload = () => document.cookie.match(/leeway-download=(\w+)/)?.[1];
  let waiting;

  const stopWaiting = () => {
    clearInterval(waiting);
    document.querySelector(".working").hidden = true;
  };

  const startWaiting = () => {
    const before = lastDownload();
    clearInterval(waiting);
    waiting = setInterval(() => {
      const now = lastDownload();
      if (now && now !== before) stopWaiting();
      else document.querySelector(".working").hidden = false;
    }, PATIENCE);
  };

  // A folded form comes back closed, so its place is its heading and not the button far below.
  const placeOf = (form) => {
    const top = form.closest("details")?.getBoundingClientRect().top ?? 0;
    return top < 0 ? scrollY + top - innerHeight / 2 : scrollY;
  };

  addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    startWaiting();
    const { form_anchor: anchor, form_page: page } = event.target.elements;
    if (!anchor || !event.target.querySelector(".anchor")) return;
    anchor.value = ""; // The exact position takes the place of the anchor.
    const path = (document.documentElement.dataset.home ?? "") + page.value.split("?")[0];
    const top = placeOf(event.target);
    sessionStorage.setItem("place", JSON.stringify({ path, top: top && top - messagesHeight() }));
  });

  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if ("back" in link.dataset && history.length > 1) {
      event.preventDefault();
      history.back(); // The browser then restores what was typed.
    } else if (link.origin === location.origin && !link.hash && !link.target) {
      startWaiting();
    }
  });

  addEventListener("DOMContentLoaded", () => {
    const place = JSON.parse(sessionStorage.getItem("place"));
    sessionStorage.removeItem("place");
    const isBack = place?.path === location.pathname && document.querySelector(".after-form");
    if (isBack && place.top > 0 && !location.hash) scrollTo(0, place.top + messagesHeight());
    document.getElementById("form-error")?.scrollIntoView({ block: "center" });
  });

  addEventListener("pageshow", stopWaiting);
  addEventListener("keydown", (event) => event.key === "Escape" && stopWaiting());
}
