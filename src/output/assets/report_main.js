// Chooses the page from the address, so that links and the back button work.

const search = document.getElementById("search");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let overviewScroll = 0;

function showPage() {
  const place = new URLSearchParams(location.hash.slice(1));
  const main = document.querySelector("main");
  const comparison = report.comparisons.find(({id}) => String(id) === place.get("comparison"));
  destroyCharts();
  main.replaceChildren();
  if (benchmarks.has(place.get("benchmark"))) showBenchmark(main, place.get("benchmark"), place.get("metric"));
  else if (comparison) showComparison(main, comparison);
  else showOverview(main, search.value.trim());
  document.title = joined(place.get("benchmark"), report.title);
}

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  showPage();
}

onhashchange = ({oldURL}) => {
  if (!new URL(oldURL).hash) overviewScroll = scrollY;
  showPage();
  scrollTo(0, location.hash ? 0 : overviewScroll);
};
search.oninput = () => {
  overviewScroll = 0;
  if (location.hash) location.hash = "";
  else showPage();
};
onkeydown = event => {
  if (event.key !== "/" || document.activeElement === search) return;
  event.preventDefault();
  search.focus();
};
document.getElementById("home").onclick = () => {
  search.value = "";
  search.oninput();
};
document.getElementById("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
prefersDark.onchange = () => setTheme(prefersDark.matches);

document.getElementById("title").textContent = report.title;
document.querySelector("footer").textContent = `Made by benchdb ${report.version} on ${formatTime(report.time)}.`;
setTheme(prefersDark.matches);
