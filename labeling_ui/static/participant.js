// A key presses the answer button that names it. The pages work without this script.
addEventListener("keydown", (event) => {
  const buttons = [...document.querySelectorAll(".responses button")];
  if (!buttons.length || event.ctrlKey || event.metaKey || event.altKey) return;
  const pageIsNew = document.querySelector("main").getAnimations().length > 0; // See participant.css.
  if (event.repeat || pageIsNew) return;
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
});
