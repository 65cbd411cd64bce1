// All that the reader has chosen is kept in the address, so that a link shows what its sender saw.

const address = () => new URLSearchParams(location.hash.slice(1));
const link = place => `#${new URLSearchParams(place)}`;
const seriesLink = (series, more) => link({benchmark: series.benchmark, metric: series.title, ...more});

// Changes the address without adding a step for the back button. A value may be a list; nothing removes the key.
function remember(changes) {
  const place = address();
  for (const [key, value] of Object.entries(changes)) {
    place.delete(key);
    for (const item of [value].flat()) if (item) place.append(key, item);
  }
  history.replaceState(null, "", `#${place}`);
}
