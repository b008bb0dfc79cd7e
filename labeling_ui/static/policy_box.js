// Lets the box for a policy take a dropped file, and keep a pasted page's links and tables.
// The box works without this script.
for (const box of document.querySelectorAll("[data-policy-box]")) {
  const { text, html, file } = box.elements;
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  let pasted = "";

  text.addEventListener("paste", (event) => {
    const replacesAll = text.selectionEnd - text.selectionStart === text.value.length;
    pasted = replacesAll ? event.clipboardData.getData("text/html") : "";
  });
  // Any later edit drops the markup, so that what is read is what the box shows.
  text.addEventListener("input", () => {
    html.value = pasted;
    pasted = "";
    file.value = "";
  });
  box.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  box.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    file.files = event.dataTransfer.files;
    box.requestSubmit();
  });
}
