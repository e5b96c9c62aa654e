// Inspects each frame of the page that tests/browser/run writes, and puts the faults in #found.
const leastTextPixels = 11;

function faultsOf(frame, theme) {
  const page = frame.contentDocument;
  const styleOf = (element) => frame.contentWindow.getComputedStyle(element);
  const faults = [];
  if (!page.querySelector("h1")) faults.push("there is no verdict");
  if (page.querySelector("script")) faults.push("there is a script");
  const root = page.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push(`it scrolls sideways, to ${root.scrollWidth} px`);

  const isDark = parseInt(styleOf(page.body).backgroundColor.match(/\d+/)[0]) < 128;
  if (isDark !== (theme === "dark")) faults.push("it does not follow the theme");

  for (const text of page.querySelectorAll("svg text")) {
    const { a, b } = text.getScreenCTM();
    const pixels = parseFloat(styleOf(text).fontSize) * Math.hypot(a, b);
    if (pixels < leastTextPixels - 0.05) faults.push(`"${text.textContent}" is ${pixels.toFixed(1)} px high`);
  }
  for (const link of page.querySelectorAll("a")) {
    const target = link.getAttribute("href");
    const matches = target.startsWith("#") ? page.querySelectorAll(`[id="${target.slice(1)}"]`).length : 0;
    if (matches !== 1) faults.push(`the link ${target} leads to ${matches} places`);
  }
  return faults.slice(0, 5).map((fault) => `${frame.getAttribute("src")} at ${frame.width} px: ${fault}`);
}

window.onload = () => {
  const frames = [...document.querySelectorAll("iframe")];
  const faults = frames.flatMap((frame) => faultsOf(frame, location.hash.slice(1)));
  document.getElementById("found").textContent = [`${frames.length} views, ${faults.length} faults`, ...faults].join("\n");
};
