// Chooses the page from the address, so that links and the back button work.

const search = document.getElementById("search");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let overview = {hash: "", scroll: 0};

function showPage() {
  const place = address();
  const main = document.querySelector("main");
  const comparison = report.comparisons.find(({id}) => String(id) === place.get("comparison"));
  if (search.value.trim() !== (place.get("search") ?? "")) search.value = place.get("search") ?? "";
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

const isOverview = place => !place.has("benchmark") && !place.has("comparison");

onhashchange = ({oldURL}) => {
  const {hash} = new URL(oldURL);
  if (isOverview(new URLSearchParams(hash.slice(1)))) overview = {hash, scroll: scrollY};
  showPage();
  scrollTo(0, location.hash === overview.hash ? overview.scroll : 0);
};
search.oninput = () => {
  if (!isOverview(address())) history.pushState(null, "", "#");
  remember({search: search.value.trim()});
  showPage();
  scrollTo(0, 0);
};
onkeydown = event => {
  if (event.key !== "/" || document.activeElement === search) return;
  event.preventDefault();
  search.focus();
};
document.getElementById("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
prefersDark.onchange = () => setTheme(prefersDark.matches);

document.getElementById("title").textContent = report.title;
Object.assign(document.getElementById("filters"), {
  hidden: !report.filters.length,
  textContent: `This report is filtered: ${joined(...report.filters)}`,
});
document.querySelector("footer").textContent = `Made by benchdb ${report.version} on ${formatTime(report.time)}.`;
setTheme(prefersDark.matches);
