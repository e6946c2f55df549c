// The two things that Streamlit has no widget for: a click inside a sentence, and the clipboard.

// navigator.clipboard needs HTTPS, which an office's own server often lacks.
function copy(formats) {
  const fill = (event) => {
    for (const [type, content] of Object.entries(formats)) event.clipboardData.setData(type, content);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  window.addEventListener("copy", fill, true);
  const done = document.execCommand("copy");
  window.removeEventListener("copy", fill, true);
  return done;
}

export default function ({ data, parentElement, setTriggerValue }) {
  const buttons = data.copies.map(({ label, formats }) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.onclick = () => {
      button.textContent = copy(formats) ? data.copied : data.refused;
      setTimeout(() => (button.textContent = label), 1500);
    };
    return button;
  });
  parentElement.querySelector("div.tools").replaceChildren(...buttons);

  const trace = (event) => {
    const figure = event.target.closest?.(`a[href^="#fact-${data.answer}-"]`);
    if (!figure) return;
    const number = Number(figure.getAttribute("href").split("-").pop());
    setTriggerValue("figure", number);
    if (!data.traceable.includes(number)) return; // the link leads to the figure in the evidence
    event.preventDefault();
    document.querySelector(figure.getAttribute("href"))?.scrollIntoView({ block: "nearest" });
  };
  parentElement.stopTracing?.();
  document.addEventListener("click", trace);
  return (parentElement.stopTracing = () => document.removeEventListener("click", trace));
}
