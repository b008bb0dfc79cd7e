// Renews the element #live from the server. A table that the reader has scrolled or clicked on
// keeps its position and the focus.
setInterval(async () => {
  if (document.hidden) return;
  const reply = await fetch(location.href).catch(() => null);
  if (!reply?.ok) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("live");
  const live = document.getElementById("live");
  if (!fresh || fresh.innerHTML === live.innerHTML) return;
  const tables = [...live.querySelectorAll(".scroll")];
  const states = tables.map((table) => [table.scrollLeft, table === document.activeElement]);
  live.replaceWith(fresh);
  fresh.querySelectorAll(".scroll").forEach((table, place) => {
    const [left, focused] = states[place] ?? [0, false];
    table.scrollLeft = left;
    if (focused) table.focus({ preventScroll: true });
  });
}, 5000);
