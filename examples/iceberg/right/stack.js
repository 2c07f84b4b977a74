function solve([n, m, ...board]) {
  const steps = [-m, -1, 1, m];
  const seen = new Int32Array(n * m);
  let ice = [...board.keys()].filter((cell) => board[cell] > 0);
  for (let year = 1; ; year++) {
    const losses = ice.map((cell) => steps.reduce((sum, step) => sum + !board[cell + step], 0));
    ice.forEach((cell, i) => (board[cell] = Math.max(0, board[cell] - losses[i])));
    ice = ice.filter((cell) => board[cell] > 0);
    if (ice.length === 0) return 0;

    const stack = [ice[0]];
    seen[ice[0]] = year;
    while (stack.length > 0) {
      const cell = stack.pop();
      for (const step of steps) {
        if (board[cell + step] > 0 && seen[cell + step] !== year) {
          seen[cell + step] = year;
          stack.push(cell + step);
        }
      }
    }
    if (ice.some((cell) => seen[cell] !== year)) return year;
  }
}

const lines = [];
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => lines.push(line))
  .on("close", () => console.log(solve(lines.join(" ").trim().split(/\s+/).map(Number))));
