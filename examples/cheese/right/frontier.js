const [n, m, ...board] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

// Each hour's flood starts from the cells that melted in the hour before.
const seen = new Set([0]);
let air = [0];
for (let hours = 0; ; hours++) {
  const last = air.length;
  const edge = [];
  for (const cell of air) {
    for (const near of [cell - m, cell - 1, cell + 1, cell + m]) {
      if (near < 0 || near >= n * m || seen.has(near)) continue;
      seen.add(near);
      (board[near] ? edge : air).push(near);
    }
  }
  if (edge.length === 0) {
    console.log(`${hours}\n${last}`);
    process.exit(0);
  }
  air = edge;
}
